package io.trialgate.adapters.file.yaml;

import io.trialgate.adapters.file.text.TextFile;
import io.trialgate.adapters.file.text.TextReader;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;
import java.util.function.IntFunction;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads one document of YAML or JSON. */
public final class Yaml {
    static final int MAX_PARTS = 500_000;
    private static final int MAX_FILE_SIZE = 16 << 20;

    private Yaml() {}

    /** Throws {@link InvalidInputException} with the line of the first mistake. */
    public static Spec read(TextFile file) {
        if (file.size() > MAX_FILE_SIZE) {
            throw tooLarge(file.at(0), "16 MB");
        }
        // A pipe has no size.
        String text;
        try (TextReader reader = file.text()) {
            text = reader.take(MAX_FILE_SIZE + 1);
        }
        if (text.length() > MAX_FILE_SIZE) {
            throw tooLarge(file.at(0), "16 MB");
        }
        String start = text.stripLeading();
        if (start.startsWith("{") || start.startsWith("[")) {
            // YAML parsers refuse some JSON, such as that indented with tabs.
            try {
                return new JsonSpecs(text, file::at).document();
            } catch (Json.MalformedException e) {
                if (file.path().toString().endsWith(".json")) {
                    throw new InvalidInputException(file.at(e.line()), "not valid JSON: " + e.getMessage());
                }
            }
        }
        return YamlSpecs.parse(text, file::at);
    }

    /** Reads a document that is no file of its own; {@code lines} says where each of its lines stands. */
    public static Spec parse(String text, IntFunction<Location> lines) {
        return YamlSpecs.parse(text, lines);
    }

    public static Parser parser(String text) {
        // The scanner copies its window whenever it reads on, so a small one makes a long scalar quadratic.
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(Math.min(text.length() + 16, 1 << 20))
                .build();
        return new ParserImpl(settings, new StreamReader(settings, text));
    }

    static InvalidInputException tooLarge(Location location, String limit) {
        return new InvalidInputException(
                location,
                "the document is larger than the limit of " + limit + "; keep large suites in JSONL or CSV files");
    }

    static InvalidInputException tooDeep(Location location, int levels) {
        return new InvalidInputException(location, "this is nested deeper than the limit of " + levels + " levels");
    }

    static InvalidInputException repeated(String key, Location location, Location first) {
        return new InvalidInputException(
                location,
                "the key " + Words.quote(key) + " is repeated"
                        + (first.line() > 0 ? "; it is also on line " + first.line() : ""));
    }
}
