package io.trialgate.testkit.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import java.util.Comparator;
import java.util.List;

/** A request as it reached the stand-in, with JSON's escapes undone, so that it can be searched in any protocol. */
record RequestText(String text) {
    static RequestText of(String body) {
        try {
            StringBuilder text = new StringBuilder();
            append(Json.parse(body), text);
            return new RequestText(text.toString());
        } catch (Json.MalformedException e) {
            return new RequestText(body);
        }
    }

    private static void append(Value value, StringBuilder text) {
        text.append('(');
        value.fields().forEach((key, field) -> append(field, text.append(key)));
        value.items().forEach(item -> append(item, text));
        text.append(value.isObject() || value.isList() ? "" : value.text()).append(')');
    }

    int count(String piece) {
        return Splitter.on(piece).splitToList(text).size() - 1;
    }

    void assertHas(String what, String piece) {
        assertTrue(text.contains(piece), () -> "the request lacks " + what + ", " + Words.quote(piece) + ": " + text);
    }

    /** Each piece is there once, in this order. */
    void assertHasInOrder(String what, List<String> pieces) {
        for (String piece : pieces) {
            assertHas(what, piece);
            assertEquals(1, count(piece), () -> "the request repeats " + Words.quote(piece) + ": " + text);
        }
        assertEndsInOrder(what, pieces);
    }

    /** The last occurrences of the pieces are in this order. */
    void assertEndsInOrder(String what, List<String> pieces) {
        assertTrue(
                Comparators.isInOrder(pieces, Comparator.comparingInt(text::lastIndexOf)),
                () -> what + " is out of order: " + text);
    }

    /** More than white space stands between two pieces. */
    void assertKeepsApart(String first, String second) {
        int end = text.indexOf(first) + first.length();
        assertFalse(
                text.substring(end).stripLeading().startsWith(second),
                () -> "the request joins the messages of two roles into one text: " + text);
    }
}
