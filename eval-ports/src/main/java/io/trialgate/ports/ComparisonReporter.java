package io.trialgate.ports;

import java.io.IOException;
import java.io.Writer;

/** A reporter that can also set runs side by side. It is a type of its own so that other formats are refused before any run starts. */
public interface ComparisonReporter extends Reporter {
    /** Writes the whole comparison, with the duties of {@link #write}. The variants' labels are users' text too. */
    void writeComparison(ComparisonView comparison, Writer out) throws IOException;
}
