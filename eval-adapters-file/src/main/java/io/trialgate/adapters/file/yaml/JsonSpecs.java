package io.trialgate.adapters.file.yaml;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.JsonStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Builds a spec from JSON. */
final class JsonSpecs {
    private final JsonStream json;
    private final IntFunction<Location> lines;
    private final String text;

    JsonSpecs(String text, IntFunction<Location> lines) {
        this.json = new JsonStream(new StringReader(text));
        this.text = text;
        this.lines = lines;
    }

    Spec document() throws Json.MalformedException {
        requireFewParts();
        json.next();
        Spec document = read(1);
        if (json.next()) {
            throw new InvalidInputException(lines.apply(json.line()), "there is more text after the document");
        }
        return document;
    }

    /** Counts before anything is built, so that a refusal needs no memory. */
    private void requireFewParts() throws Json.MalformedException {
        JsonStream ahead = new JsonStream(new StringReader(text));
        int parts = 0;
        int open = 0;
        do {
            if (!ahead.next()) {
                open--;
            } else if (++parts > Yaml.MAX_PARTS) {
                throw Yaml.tooLarge(lines.apply(ahead.line()), Words.count(Yaml.MAX_PARTS, "value"));
            } else if (ahead.atList() || ahead.atObject()) {
                open++;
            }
        } while (open > 0);
    }

    private Spec read(int depth) throws Json.MalformedException {
        Location location = lines.apply(json.line());
        if (depth > Json.MAX_DEPTH && (json.atList() || json.atObject())) {
            throw Yaml.tooDeep(location, Json.MAX_DEPTH);
        } else if (json.atList()) {
            List<Spec> items = new ArrayList<>();
            while (json.next()) {
                items.add(read(depth + 1));
            }
            return Spec.list(items, location);
        } else if (json.atObject()) {
            Map<String, Spec> fields = new LinkedHashMap<>();
            while (json.next()) {
                String key = json.key();
                Spec field = read(depth + 1);
                Spec earlier = fields.put(key, field);
                if (earlier != null) {
                    throw Yaml.repeated(key, field.location(), earlier.location());
                }
            }
            return Spec.object(fields, location);
        }
        Value value = json.read(1);
        return value.isNumber() ? Spec.plain(value, json.spelling(), location) : Spec.of(value, location);
    }
}
