package io.trialgate.ports;

/** Provides executors for one URI scheme. Its one option is {@code location}. */
public interface TrialExecutorProvider extends Provider<TrialExecutor> {}
