package io.trialgate.adapters.file.edit;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a value on one line, as JSON or as YAML, with escapes for what the file's encoding lacks. */
final class InlineWriter {
    private static final Pattern PLAIN = Pattern.compile("\\p{L}[\\p{L}\\p{N} _./()'-]*(?<! )");
    private static final Pattern NOT_TEXT = Pattern.compile("(?i)true|false|null|yes|no|on|off|y|n");

    private final boolean yaml;
    private final CharsetEncoder encoder;
    private final String space;

    /** {@code spaced} is whether a space follows a colon and a comma. */
    InlineWriter(boolean yaml, Charset encoding, boolean spaced) {
        this.yaml = yaml;
        this.encoder = encoding.newEncoder();
        this.space = spaced ? " " : "";
    }

    /** Returns a JSON writer that copies this object's spacing. */
    static InlineWriter like(SyntaxNode object, String text, Charset encoding) {
        return new InlineWriter(
                false,
                encoding,
                object.keys().isEmpty() || text.charAt(object.values().get(0).start() - 1) != ':');
    }

    String comma() {
        return "," + space;
    }

    String of(Value value) {
        if (value.isObject()) {
            return "{" + String.join(comma(), entries(value)) + "}";
        } else if (value.isList()) {
            return value.items().stream().map(this::of).collect(joining(comma(), "[", "]"));
        }
        String text = value.text();
        return yaml
                        && value.isText()
                        && PLAIN.matcher(text).matches()
                        && !NOT_TEXT.matcher(text).matches()
                        && encoder.canEncode(text)
                ? text
                : escaped(Json.write(value));
    }

    /** Writes each field as {@code key: value}. */
    List<String> entries(Value object) {
        return object.fields().entrySet().stream()
                .map(field -> of(Value.of(field.getKey())) + ":" + space + of(field.getValue()))
                .toList();
    }

    private String escaped(String json) {
        StringBuilder escaped = new StringBuilder();
        json.codePoints().forEach(point -> {
            String character = Character.toString(point);
            boolean unprintable = Character.isISOControl(point) || "\u2028\u2029\uFEFF\uFFFE\uFFFF".indexOf(point) >= 0;
            if (unprintable || !encoder.canEncode(character)) {
                character
                        .chars()
                        .forEach(unit ->
                                escaped.append("\\u").append(HexFormat.of().toHexDigits((char) unit)));
            } else {
                escaped.append(character);
            }
        });
        return escaped.toString();
    }
}
