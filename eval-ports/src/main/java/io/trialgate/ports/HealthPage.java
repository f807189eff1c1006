package io.trialgate.ports;

import io.trialgate.domain.health.CheckReport;
import java.io.IOException;
import java.io.Writer;

/** Shows what a check of an eval found. It keeps no state between calls, and is thread-safe. */
@FunctionalInterface
public interface HealthPage {
    /** Writes the whole page, and leaves {@code out} open. Ids, excerpts and reasons may hold any character, and must stay text. */
    void write(CheckReport health, Writer out) throws IOException;
}
