package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a list that was written as text, as in a spreadsheet's cell: JSON, or Python's list of strings. */
final class ListText {
    private static final Pattern QUOTED_LIST = Pattern.compile("(?s)\\[\\s*+['\"‘“].*\\]");
    /** Its only escapes are of quotes and backslashes. Any other makes the list unreadable. */
    private static final Pattern PYTHON_ITEM =
            Pattern.compile("\\G\\s*+(['\"])((?:(?!\\1)[^\\\\]|\\\\['\"\\\\])*+)\\1\\s*+(?:,\\s*+|$)");

    private ListText() {}

    static Optional<List<Value>> items(Value written) {
        String text = written.isText() ? written.text().strip() : "";
        if (!text.startsWith("[") || !text.endsWith("]")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.parse(text).items());
        } catch (Json.MalformedException notJson) {
            return pythonItems(text.substring(1, text.length() - 1));
        }
    }

    /** Whether it opens like a list of quoted items, readable or not. */
    static boolean looksLikeOne(Value written) {
        return written.isText() && QUOTED_LIST.matcher(written.text().strip()).matches();
    }

    private static Optional<List<Value>> pythonItems(String inside) {
        List<Value> items = new ArrayList<>();
        int end = -1;
        for (Matcher item = PYTHON_ITEM.matcher(inside); item.find(); end = item.end()) {
            items.add(Value.of(item.group(2).replaceAll("\\\\(.)", "$1")));
        }
        return end == inside.length() ? Optional.of(items) : Optional.empty();
    }
}
