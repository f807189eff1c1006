package io.trialgate.adapters.file.edit;

import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Parses valid JSON into nodes that know their offsets. */
final class JsonNodeParser {
    private final String text;
    private int place;

    private JsonNodeParser(String text, int start) {
        this.text = text;
        this.place = start;
    }

    /** Parses the value at an offset, with its children down to this depth. */
    static SyntaxNode read(String text, int start, int depth) {
        return new JsonNodeParser(text, start).value(depth);
    }

    private SyntaxNode value(int depth) {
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

    private SyntaxNode collection(int start, boolean isObject, int depth) {
        List<SyntaxNode> keys = new ArrayList<>();
        List<SyntaxNode> values = new ArrayList<>();
        while ("]}".indexOf(skipGap()) < 0) {
            if (isObject) {
                keys.add(key());
            }
            values.add(value(depth - 1));
        }
        place++;
        return depth > 0 ? new SyntaxNode(SyntaxNode.Form.FLOW, start, place, "", "", keys, values) : single(start, "");
    }

    private SyntaxNode key() {
        int start = value(0).start();
        try {
            return single(start, Json.parse(text.substring(start, place)).text());
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException("it is not valid JSON", e);
        }
    }

    private SyntaxNode single(int start, String name) {
        return new SyntaxNode(SyntaxNode.Form.SINGLE, start, place, name, "", List.of(), List.of());
    }

    private char skipGap() {
        while (",: \t\r\n\uFEFF".indexOf(text.charAt(place)) >= 0) {
            place++;
        }
        return text.charAt(place);
    }
}
