package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.internal.traces.ImportSettings;
import io.trialgate.runtime.internal.traces.Importer;
import io.trialgate.support.text.BoundedPattern;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;

/**
 * Which production traces become cases, and how. By default all do, redacted and without duplicates. A trace must pass
 * every filter; a filter that is given twice takes either value.
 */
public final class TraceImport {
    final ImportSettings settings = new ImportSettings();

    private TraceImport() {}

    /** A trace's spans may be spread over the files. */
    public static TraceImport of(Path... files) {
        TraceImport created = new TraceImport();
        created.settings.files.addAll(List.of(files));
        return created;
    }

    /** The type of an installed trace reader. The default is {@code otlp}. */
    public TraceImport format(String type) {
        settings.format = type;
        return this;
    }

    /** Traces that started at this time or later. */
    public TraceImport since(Instant time) {
        settings.filter.since(time);
        return this;
    }

    /** Traces that started before this time. */
    public TraceImport until(Instant time) {
        settings.filter.until(time);
        return this;
    }

    /** Takes only the traces of this service. */
    public TraceImport service(String name) {
        settings.filter.service(name);
        return this;
    }

    /** Traces in which this model was asked for, or answered. */
    public TraceImport model(String name) {
        settings.filter.model(name);
        return this;
    }

    /** Traces in which a span or its resource has this attribute. */
    public TraceImport attribute(String key, String value) {
        settings.filter.attribute(key, value);
        return this;
    }

    /** The trace with this id, in hex. */
    public TraceImport trace(String id) {
        settings.filter.trace(id);
        return this;
    }

    /** Traces in which a span failed. */
    public TraceImport errorsOnly() {
        settings.filter.errorsOnly();
        return this;
    }

    /** At most this many cases. The same traces and seed give the same ones, in whatever order they are read. */
    public TraceImport sample(long cases, long seed) {
        if (cases < 1) {
            throw new InvalidInputException("a sample has 1 case or more, not " + cases);
        }
        settings.sample = cases;
        settings.seed = seed;
        return this;
    }

    /** Makes a case of each trace, also where inputs are the same. */
    public TraceImport keepDuplicates() {
        settings.keepDuplicates = true;
        return this;
    }

    /** Keeps the production reply as {@code output}, for a recorded target. It is never the answer key. */
    public TraceImport withOutput() {
        settings.withOutput = true;
        return this;
    }

    /** Keeps the tool calls and their results, redacted, as each case's {@code fixture} for the {@code replay} environment. */
    public TraceImport withTools() {
        settings.withTools = true;
        return this;
    }

    /** Also redacts each whole match of this regular expression. */
    public TraceImport redact(String pattern) {
        try {
            settings.patterns.add(BoundedPattern.compile(pattern));
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException("cannot redact " + Words.quote(pattern) + ": " + e.getMessage());
        }
        return this;
    }

    /** Turns the built-in patterns off. Those given to {@link #redact} still apply. */
    public TraceImport withoutRedaction() {
        settings.redact = false;
        return this;
    }

    ImportedTraces run(Plugins plugins, LocalDate today, Consumer<Value> cases) {
        Importer importer = new Importer(settings);
        importer.run(plugins, cases);
        return new ImportedTraces(
                importer.traces(),
                importer.cases(),
                importer.omitted(),
                importer.omissions(),
                importer.redacted(),
                importer.provenance(today),
                importer.toolCalls());
    }
}
