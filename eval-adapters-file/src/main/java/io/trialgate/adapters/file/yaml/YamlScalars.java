package io.trialgate.adapters.file.yaml;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Gives a scalar its type. Numbers such as {@code .2} and {@code 1e3} follow YAML, but likely codes stay text: {@code 007}, {@code 0x1F} and telephone numbers such as {@code +15550100}. */
final class YamlScalars {
    static final String CORE = "tag:yaml.org,2002:";
    private static final Pattern NUMBER = Pattern.compile(
            "(?!\\+\\d{7,}$)[-+]?((0|[1-9]\\d{0,400})(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,4})?");

    private YamlScalars() {}

    static Spec read(ScalarEvent scalar, Location location) {
        String text = scalar.getValue();
        String tag = scalar.getTag().orElse(scalar.isPlain() ? "" : "!");
        if (tag.equals("!") || tag.equals(CORE + "str")) {
            return Spec.of(Value.of(text), location);
        }
        Value value = plain(text);
        Value.Kind wanted = switch (tag) {
            case "" -> value.kind();
            case CORE + "int", CORE + "float" -> Value.Kind.NUMBER;
            case CORE + "bool" -> Value.Kind.BOOLEAN;
            case CORE + "null" -> Value.Kind.NULL;
            default -> throw unknownTag(tag, location);
        };
        if (value.kind() != wanted) {
            throw new InvalidInputException(location, Words.quote(text) + " is not a " + Words.of(wanted));
        }
        return Spec.plain(value, text, location);
    }

    static InvalidInputException unknownTag(String tag, Location location) {
        return new InvalidInputException(
                location,
                "unknown tag " + Words.quote(tag.replace(CORE, "!!")) + "; put text that starts with '!' in quotes");
    }

    private static Value plain(String text) {
        return switch (text) {
            case "", "~", "null", "Null", "NULL" -> Value.NULL;
            case "true", "True", "TRUE" -> Value.TRUE;
            case "false", "False", "FALSE" -> Value.FALSE;
            default -> NUMBER.matcher(text).matches() ? Value.of(new BigDecimal(text)) : Value.of(text);
        };
    }
}
