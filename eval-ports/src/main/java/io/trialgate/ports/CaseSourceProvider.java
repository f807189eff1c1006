package io.trialgate.ports;

/**
 * Provides a suite's cases, from the suite's own options. The type {@code file} serves a path or a list under
 * {@code cases}; any other is chosen by {@code cases: {type: …}}.
 */
public interface CaseSourceProvider extends Provider<CaseSource> {}
