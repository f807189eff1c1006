package io.trialgate.grader.deterministic;

import com.google.common.collect.Iterables;
import io.trialgate.domain.value.Texts;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Collection;
import java.util.StringJoiner;
import java.util.function.Function;

/** The pieces of a failing grade's reason. Each is short, however long its subject is. */
final class Reasons {
    private static final int MAX_WHOLE_TEXT_LENGTH = 60;
    private static final int LEAD = 20;
    private static final int MAX_LISTED = 3;

    private Reasons() {}

    /** Both texts, or for long ones the part around the first difference. */
    static String difference(String expected, String found) {
        if (Math.max(expected.length(), found.length()) <= MAX_WHOLE_TEXT_LENGTH) {
            return "expected " + Words.quote(expected) + ", found " + Words.quote(found);
        }
        int shared = Texts.commonPrefix(expected, found);
        int before = expected.codePointCount(0, shared);
        int from = expected.offsetByCodePoints(shared, -Math.min(before, LEAD));
        return "at character " + (before + 1) + ", expected " + excerpt(expected, from) + ", found "
                + excerpt(found, from);
    }

    /** As JSON, so that 1 and "1" look different. */
    static String show(Value value) {
        if (value.isMissing()) {
            return "nothing";
        }
        return value.isText() ? Words.quote(value.text()) : Words.shorten(value.toString(), 120);
    }

    /** The first few, and how many more there are. */
    static <T> String some(Collection<T> items, Function<T, String> show) {
        StringJoiner first = new StringJoiner(", ");
        for (T item : Iterables.limit(items, MAX_LISTED)) {
            first.add(show.apply(item));
        }
        return items.size() > MAX_LISTED ? first + " and " + (items.size() - MAX_LISTED) + " more" : first.toString();
    }

    private static String excerpt(String text, int from) {
        return Words.quote((from > 0 ? "…" : "") + Words.shorten(text.substring(from), MAX_WHOLE_TEXT_LENGTH));
    }
}
