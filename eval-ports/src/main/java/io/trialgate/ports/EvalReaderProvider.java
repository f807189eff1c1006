package io.trialgate.ports;

/** Provides the reader of one syntax of eval file: {@code yaml} reads every extension that no other type is named for. */
public interface EvalReaderProvider extends Provider<EvalReader> {}
