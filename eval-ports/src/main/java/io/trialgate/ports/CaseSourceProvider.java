package io.trialgate.ports;

/**
 * Provides a suite's cases. The type {@code file} serves a path or a list under {@code cases}, and is given the suite's
 * options. Any other is chosen by {@code cases: {type: …}}, and is given that block.
 */
public interface CaseSourceProvider extends Provider<CaseSource> {}
