package io.trialgate.ports;

/** Provides a type of environment, from the eval's {@code environment} block. */
public interface EnvironmentProvider extends Provider<Environment> {}
