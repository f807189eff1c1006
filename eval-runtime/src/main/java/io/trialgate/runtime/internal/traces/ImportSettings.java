package io.trialgate.runtime.internal.traces;

import io.trialgate.support.text.BoundedPattern;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The settings of an import. {@code TraceImport} fills them in and documents them. */
public final class ImportSettings {
    public final List<Path> files = new ArrayList<>();
    public final TraceFilter filter = new TraceFilter();
    public final List<BoundedPattern> patterns = new ArrayList<>();
    public String format = "otlp";
    public long sample = Long.MAX_VALUE;
    public long seed;
    public boolean redact = true;
    public boolean keepDuplicates;
    public boolean withOutput;
    public boolean withTools;
}
