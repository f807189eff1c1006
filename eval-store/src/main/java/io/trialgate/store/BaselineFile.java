package io.trialgate.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.domain.internal.results.CaseScore;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.JsonStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A baseline as a JSON file to commit. It has one line for each case, sorted by id, and holds no text and no time. */
public final class BaselineFile {
    private static final String CASES = "cases";
    private static final int MAX_PARTS = 1_000_000;

    private final String file;
    private final ByteSource bytes;
    private final Value header;

    private BaselineFile(String file, ByteSource bytes, Value header) {
        this.bytes = bytes;
        this.file = file;
        this.header = header;
    }

    /** Checks the file's form without holding its cases. */
    public static BaselineFile open(Path file) {
        return open(file.toString(), MoreFiles.asByteSource(file));
    }

    /** Opens a copy of a baseline file. The name is used only in messages. */
    public static BaselineFile open(String file, byte[] copy) {
        return open(file, ByteSource.wrap(copy));
    }

    private static BaselineFile open(String file, ByteSource bytes) {
        Value.Builder header = Value.object();
        walk(file, bytes, json -> {
            if (json.key().equals(CASES)) {
                json.skip();
                header.put(CASES, true);
            } else {
                header.put(json.key(), json.read(MAX_PARTS));
            }
        });
        Value read = header.build();
        if (!read.get("format").isNumber()
                || !read.get("graders").isObject()
                || read.get(CASES).isMissing()) {
            throw refusal(file, 0, "it lacks 'format', 'graders' or 'cases'");
        }
        try {
            return new BaselineFile(file, bytes, Records.requireKnownFormat(file, read));
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw refusal(
                    file,
                    0,
                    "there is no format " + Words.shorten(read.get("format").toString(), 20));
        }
    }

    /** The SHA-256 of the file's bytes. */
    public String digest() {
        try {
            return bytes.hash(Hashing.sha256()).toString();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    public Baseline read() {
        Baseline.Builder baseline = Baseline.builder();
        header.get("graders").fields().forEach((suite, digest) -> baseline.suite(suite, digest.text()));
        walk(file, bytes, json -> {
            if (!json.key().equals(CASES)) {
                json.skip();
                return;
            }
            checkArgument(json.atObject(), "'cases' is not an object");
            while (json.next()) {
                String suite = json.key();
                checkArgument(json.atList(), "the cases of '%s' are not a list", suite);
                while (json.next()) {
                    baseline.add(suite, CaseScore.from(json.read(MAX_PARTS)));
                }
            }
        });
        return baseline.build();
    }

    public static void write(Manifest manifest, Baseline baseline, List<Timing> timings, Writer out)
            throws IOException {
        Value header = Records.start()
                .put("eval", manifest.eval())
                .put("digests", Value.from(manifest.digests()))
                .put("graders", Value.from(baseline.graders()))
                .build();
        out.write("{\n");
        for (Map.Entry<String, Value> field : header.fields().entrySet()) {
            out.write("  " + Value.of(field.getKey()) + ": " + Json.write(field.getValue()) + ",\n");
        }
        out.write("  \"" + CASES + "\": {");
        String beforeSuite = "\n";
        for (String suite : baseline.graders().keySet()) {
            out.write(beforeSuite + "    " + Value.of(suite) + ": [");
            String beforeCase = "\n";
            for (CaseScore score : baseline.cases(suite)) {
                out.write(beforeCase + "      " + Json.write(score.toValue(timings)));
                beforeCase = ",\n";
            }
            out.write("\n    ]");
            beforeSuite = ",\n";
        }
        out.write("\n  }\n}\n");
    }

    private static void walk(String file, ByteSource bytes, FieldReader reader) {
        try (Reader text = new InputStreamReader(bytes.openStream(), UTF_8)) {
            JsonStream json = new JsonStream(text);
            try {
                checkArgument(json.next() && json.atObject(), "it is not a JSON object");
                while (json.next()) {
                    reader.read(json);
                }
            } catch (IllegalArgumentException | IllegalStateException | ArithmeticException e) {
                throw refusal(file, json.line(), e.getMessage());
            }
        } catch (Json.MalformedException e) {
            throw refusal(file, e.line(), e.getMessage());
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static InvalidInputException unreadable(String file, IOException cause) {
        return new InvalidInputException("cannot read the baseline " + file + ": " + TextFiles.cause(cause));
    }

    private static InvalidInputException refusal(String file, int line, @Nullable String why) {
        return new InvalidInputException(
                new Location(file, line), "this is not a baseline as 'trialgate export' writes it: " + why);
    }

    private interface FieldReader {
        void read(JsonStream json) throws Json.MalformedException;
    }
}
