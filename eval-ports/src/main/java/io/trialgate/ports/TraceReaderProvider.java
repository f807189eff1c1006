package io.trialgate.ports;

/** Provides a reader of traces; its type is the name of the format. It is given no options. */
public interface TraceReaderProvider extends Provider<TraceReader> {}
