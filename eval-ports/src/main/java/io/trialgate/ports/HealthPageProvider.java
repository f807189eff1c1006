package io.trialgate.ports;

/** Provides the page of a check. The type {@code html} is the one that is used. It is given no options. */
public interface HealthPageProvider extends Provider<HealthPage> {}
