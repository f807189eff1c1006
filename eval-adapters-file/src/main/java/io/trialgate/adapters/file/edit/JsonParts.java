package io.trialgate.adapters.file.edit;

import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Finds the parts of valid JSON. */
final class JsonParts {
    private final String text;
    private int place;

    private JsonParts(String text, int start) {
        this.text = text;
        this.place = start;
    }

    /** The value at a place, with its parts to this depth. */
    static Part read(String text, int start, int depth) {
        return new JsonParts(text, start).value(depth);
    }

    private Part value(int depth) {
        char first = skipGap();
        int start = place++;
        if (first == '{' || first == '[') {
            return collection(start, first == '{', depth);
        } else if (first == '"') {
            while (text.charAt(place) != '"') {
                place += text.charAt(place) == '\\' ? 2 : 1;
            }
            place++;
        } else {
            while (place < text.length() && ",]} \t\r\n".indexOf(text.charAt(place)) < 0) {
                place++;
            }
        }
        return single(start, "");
    }

    private Part collection(int start, boolean isObject, int depth) {
        List<Part> keys = new ArrayList<>();
        List<Part> values = new ArrayList<>();
        while ("]}".indexOf(skipGap()) < 0) {
            if (isObject) {
                keys.add(key());
            }
            values.add(value(depth - 1));
        }
        place++;
        return depth > 0 ? new Part(Part.Form.FLOW, start, place, "", "", keys, values) : single(start, "");
    }

    private Part key() {
        int start = value(0).start();
        try {
            return single(start, Json.parse(text.substring(start, place)).text());
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException("it is not valid JSON", e);
        }
    }

    private Part single(int start, String name) {
        return new Part(Part.Form.SINGLE, start, place, name, "", List.of(), List.of());
    }

    private char skipGap() {
        while (",: \t\r\n\uFEFF".indexOf(text.charAt(place)) >= 0) {
            place++;
        }
        return text.charAt(place);
    }
}
