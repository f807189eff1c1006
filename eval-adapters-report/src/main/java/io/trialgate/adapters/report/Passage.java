package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;

/**
 * A piece of a trial's text under a label.
 *
 * @param style the page's class for it
 */
record Passage(String label, String text, String style) {
    private static final int LONG_TEXT = 900;
    private static final int MANY_LINES = 14;

    /** Text as it is; a list with an item on each line; anything else as JSON. */
    static Passage of(String label, Value value) {
        if (value.isText() || value.isMissing()) {
            return new Passage(label, value.text(), "prose");
        }
        String json = value.items().size() > 1
                ? value.items().stream().map(Json::write).collect(joining(",\n ", "[", "]"))
                : Json.write(value);
        return new Passage(label, json, "data");
    }

    /** With its middle left out if it is longer, since an answer tends to come last. */
    Passage cut(int most) {
        if (text.length() <= most) {
            return this;
        }
        int head = text.offsetByCodePoints(most / 2 + 1, -1);
        int tail = text.offsetByCodePoints(text.length() - most / 2 + 1, -1);
        return new Passage(
                label,
                text.substring(0, head) + "\n[… " + Words.count(tail - head, "character") + " left out …]\n"
                        + text.substring(tail),
                style);
    }

    boolean isLong() {
        return text.length() > LONG_TEXT || text.lines().count() > MANY_LINES;
    }
}
