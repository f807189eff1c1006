package io.trialgate.adapters.file.otlp;

import io.trialgate.ports.Options;
import io.trialgate.ports.TraceReader;
import io.trialgate.ports.TraceReaderProvider;

/** Reads OTLP JSON: one document, a list of them, or one on each line. */
public final class OtlpReaderProvider implements TraceReaderProvider {
    @Override
    public String type() {
        return "otlp";
    }

    @Override
    public TraceReader create(Options options) {
        return (file, span) -> OtlpFile.read(file, span);
    }
}
