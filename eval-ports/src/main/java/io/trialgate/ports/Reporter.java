package io.trialgate.ports;

import io.trialgate.domain.health.CheckReport;
import java.io.IOException;
import java.io.Writer;

/** Writes a run, and perhaps a history or a check, in one format. It keeps no state between calls, and is thread-safe. */
@FunctionalInterface
public interface Reporter {
    /**
     * Writes the whole report, and leaves {@code out} open.
     *
     * <p>Ids, tags, inputs, outputs and reasons may hold any character, lone surrogates included, and must stay text in
     * the format. A run may be too large for memory, so stream its trials or keep a bounded number.
     *
     * @param out is encoded as UTF-8 wherever the report says what its encoding is
     * @throws IOException if {@code out} does
     */
    void write(RunView run, Writer out) throws IOException;

    /** Writes an eval's history in the same way. Scores from different evaluators must never be shown as one series. */
    default void writeHistory(Timeline history, Writer out) throws IOException {
        throw new InvalidInputException("this format cannot show a history");
    }

    /** Writes what a check of an eval found, in the same way. */
    default void writeCheck(CheckReport check, Writer out) throws IOException {
        throw new InvalidInputException("this format cannot show a check");
    }
}
