package io.trialgate.support.json;

import io.trialgate.domain.value.Value;
import java.util.Optional;

/** Reads a list or an object that was written as text, as in a spreadsheet's cell. */
public final class EmbeddedJson {
    private EmbeddedJson() {}

    /** The list or object that a text spells, in JSON or as Python prints one; empty for anything else. */
    public static Optional<Value> in(Value written) {
        String text = written.isText() ? written.text().strip() : "";
        if (!(text.startsWith("[") && text.endsWith("]")) && !(text.startsWith("{") && text.endsWith("}"))) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.parse(text));
        } catch (Json.MalformedException notJson) {
            try {
                return Optional.of(PythonLiteral.parse(text));
            } catch (IllegalArgumentException notPython) {
                return Optional.empty();
            }
        }
    }
}
