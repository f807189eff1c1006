package io.trialgate.ports;

import java.io.IOException;
import java.io.Writer;

/** Draws an eval's history. It keeps no state between calls, and is thread-safe. */
@FunctionalInterface
public interface HistoryPage {
    /**
     * Writes the whole page, and leaves {@code out} open. Names and remarks may hold any character, and must stay text.
     * Scores from different evaluators must never be shown as one series.
     */
    void write(Timeline history, Writer out) throws IOException;
}
