package io.trialgate.adapters.file.cases;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import io.trialgate.support.json.PythonLiteral;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads values as people type them in a cell. A bad one is rejected with an {@link IllegalArgumentException}. */
final class CellParser {
    private static final Set<String> YES = Set.of("true", "yes", "y", "1", "1.0", "x", "on", "✓", "✔", "critical");
    private static final Set<String> NO = Set.of("false", "no", "n", "0", "0.0", "off", "-", "");
    private static final Splitter TAGS =
            Splitter.on(CharMatcher.anyOf(",;\n")).trimResults().omitEmptyStrings();
    private static final BigDecimal MAX_LATENCY = BigDecimal.TEN.pow(10);

    private CellParser() {}

    static boolean flag(Value value) {
        String word = word(value);
        if (!YES.contains(word) && !NO.contains(word)) {
            throw new IllegalArgumentException(
                    "expected true or false (or yes, no, 1, 0, x), found " + Words.quote(value.text()));
        }
        return YES.contains(word);
    }

    static boolean isNo(Value value) {
        return NO.contains(word(value));
    }

    static String text(Value value) {
        if (value.isList() || value.isObject()) {
            throw new IllegalArgumentException("expected text, found " + Words.shorten(value.text(), 60));
        }
        return value.text().strip();
    }

    /** Reads an id or a trial's name. The numbers 7 and 7.0 are both "7". */
    static String name(Value value) {
        return value.isNumber()
                ? Value.of(value.number().stripTrailingZeros()).text()
                : value.text().strip();
    }

    static List<String> tags(Value value) {
        Value tags = json(value);
        return tags.isList()
                ? tags.items().stream()
                        .filter(tag -> !tag.isAbsent())
                        .map(CellParser::text)
                        .filter(tag -> !tag.isEmpty())
                        .toList()
                : TAGS.splitToList(text(tags));
    }

    static Duration millis(Value value, Field field) {
        Value millis;
        try {
            millis = value.isText() ? Json.parse(value.text()) : value;
        } catch (Json.MalformedException e) {
            millis = value;
        }
        if (!millis.isNumber()
                || millis.number().signum() < 0
                || millis.number().compareTo(MAX_LATENCY) > 0) {
            throw new IllegalArgumentException("expected milliseconds, such as 1250.5, found "
                    + Words.quote(value.text()) + "; to ignore the column, give the target '" + field.key + ": []'");
        }
        return Duration.ofNanos(millis.number().movePointRight(6).longValue());
    }

    /** Parses text that starts like a list or an object, as JSON or as Python prints it. Other values are returned as they are. */
    static Value json(Value value) {
        if (!startsLikeJson(value)) {
            return value;
        }
        try {
            return Json.parse(value.text());
        } catch (Json.MalformedException notJson) {
            try {
                return PythonLiteral.parse(value.text());
            } catch (IllegalArgumentException notPython) {
                boolean meantAsJson = value.text()
                                .chars()
                                .filter(each -> each == '"' || each == '\'')
                                .findFirst()
                                .orElse('"')
                        == '"';
                throw new IllegalArgumentException(
                        meantAsJson
                                ? "not valid JSON: " + notJson.getMessage()
                                : "not valid Python: " + notPython.getMessage(),
                        notPython);
            }
        }
    }

    /** Like {@link #json}, but returns malformed text unchanged. */
    static Value jsonOrText(Value value) {
        try {
            return json(value);
        } catch (IllegalArgumentException e) {
            return value;
        }
    }

    private static boolean startsLikeJson(Value value) {
        String text = value.isText() ? value.text().stripLeading() : "";
        return text.startsWith("[") || text.startsWith("{") || text.startsWith("array([");
    }

    private static String word(Value value) {
        return value.text().strip().toLowerCase(Locale.ROOT);
    }
}
