package io.trialgate.adapters.file.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TraceSpan;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.Json.MalformedException;
import io.trialgate.support.json.JsonStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks down the envelopes of an OTLP file, holding one span at a time. */
final class OtlpFile {
    private static final int MAX_SPAN_LENGTH = 16 << 20;

    private static final int MAX_WAIT = 4 << 20;

    private final TextFile file;
    private final TextReader text;
    private final JsonStream json;
    private final Consumer<TraceSpan> consumer;

    private OtlpFile(TextFile file, TextReader text, Consumer<TraceSpan> consumer) {
        this.file = file;
        this.text = text;
        this.json = new JsonStream(text);
        this.consumer = consumer;
    }

    private interface ObjectReader {
        void read() throws MalformedException;
    }

    static void read(Path path, Consumer<TraceSpan> consumer) {
        TextFile file = new TextFile(path, UTF_8);
        try (TextReader text = file.text()) {
            new OtlpFile(file, text, consumer).readDocuments();
        }
    }

    private void readDocuments() {
        int start = -1;
        try {
            while (json.next()) {
                start = json.line();
                if (json.atList()) {
                    eachObject("the file", this::readDocument);
                } else if (json.atObject()) {
                    readDocument();
                } else {
                    throw notOtlp(start);
                }
                start = -1;
            }
        } catch (MalformedException e) {
            // A line that was cut short is noticed only on the next one.
            String hint = e.line() == start + 1 ? "; line " + start + " may be cut short" : "";
            throw new InvalidInputException(file.at(e.line()), "this is not OTLP JSON: " + e.getMessage() + hint);
        }
    }

    private void readDocument() throws MalformedException {
        int line = json.line();
        boolean empty = true;
        boolean known = false;
        while (json.next()) {
            empty = false;
            switch (json.key()) {
                case "resourceSpans", "resource_spans", "batches", "resourceLogs" -> {
                    known = true;
                    eachObject(json.key(), () -> new ResourceReader().read());
                }
                case "trace", "result" -> {
                    if (json.atObject()) {
                        known = true;
                        readDocument();
                    } else {
                        json.skip();
                    }
                }
                default -> {
                    known |= json.key().equals("resourceMetrics");
                    json.skip();
                }
            }
        }
        if (!known && !empty) {
            throw notOtlp(line);
        }
    }

    private InvalidInputException notOtlp(int line) {
        return new InvalidInputException(
                file.at(line), "expected an OTLP object with 'resourceSpans'; export the traces as OTLP JSON");
    }

    private void eachObject(String what, ObjectReader step) throws MalformedException {
        if (!json.atList() && (json.atObject() || !json.read(1).isAbsent())) {
            throw new InvalidInputException(file.at(json.line()), "'" + what + "' must be a list");
        }
        for (boolean list = json.atList(); list && json.next(); ) {
            if (!json.atObject()) {
                throw new InvalidInputException(file.at(json.line()), "each item of " + what + " must be an object");
            }
            step.read();
        }
    }

    private Value readWhole() throws MalformedException {
        Location place = file.at(json.line());
        text.allow(MAX_SPAN_LENGTH, () -> new InvalidInputException(place, "a span is larger than the limit of 16 MB"));
        Value whole = json.read(Json.MAX_ROW_VALUES);
        text.allowAll();
        return whole;
    }

    /** Reads the spans of one resource. They are buffered up to a limit, since the key {@code resource} may come after them. */
    private final class ResourceReader {
        private final long start = text.position();
        private final List<OtlpRecord> waiting = new ArrayList<>();
        private @Nullable Attributes resource;
        private boolean stoppedWaiting;

        void read() throws MalformedException {
            while (json.next()) {
                switch (json.key()) {
                    case "resource" -> readResource();
                    case "scopeSpans", "scope_spans", "instrumentationLibrarySpans", "scopeLogs" ->
                        eachObject(json.key(), this::readScope);
                    default -> json.skip();
                }
            }
            flush();
        }

        private void readResource() throws MalformedException {
            if (stoppedWaiting) {
                throw new InvalidInputException(
                        file.at(json.line()), "'resource' follows more than 4 MB of its spans; put it before them");
            }
            resource = Attributes.of(readWhole());
        }

        private void readScope() throws MalformedException {
            while (json.next()) {
                String key = json.key();
                if (key.equals("spans") || key.equals("logRecords")) {
                    eachObject(key, () -> add(new OtlpRecord(file.at(json.line()), readWhole(), !key.equals("spans"))));
                } else {
                    json.skip();
                }
            }
        }

        private void add(OtlpRecord record) {
            waiting.add(record);
            stoppedWaiting = resource == null && text.position() - start > MAX_WAIT;
            if (resource != null || stoppedWaiting) {
                flush();
            }
        }

        private void flush() {
            Attributes attributes = resource == null ? Attributes.of(Value.MISSING) : resource;
            waiting.forEach(record -> record.toSpan(attributes).ifPresent(consumer));
            waiting.clear();
        }
    }
}
