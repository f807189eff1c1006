package io.trialgate.ports;

import java.io.IOException;
import java.io.Writer;

/** Writes a run in one format. It keeps no state between calls, and is thread-safe. */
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
}
