package io.trialgate.ports;

/** Provides a reader of rows; the one named {@code file} reads files of labels. It is given no options. */
public interface RowReaderProvider extends Provider<RowReader> {}
