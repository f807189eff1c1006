package io.trialgate.ports;

/** Provides a type of target that is called. */
public interface TargetProvider extends Provider<Target> {}
