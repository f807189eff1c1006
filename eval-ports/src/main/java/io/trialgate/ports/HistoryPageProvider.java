package io.trialgate.ports;

/** Provides the history page. The type {@code html} is the one that is used. It is given no options. */
public interface HistoryPageProvider extends Provider<HistoryPage> {}
