package io.trialgate.grader.judge;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Tells when a reply was there to be copied: a text that was judged spells out every one of its fields. */
final class Echo {
    /** A copy may differ in layout, in letter case, in its kind of quotes, and in how often it was escaped. */
    private static final CharMatcher LAYOUT =
            CharMatcher.whitespace().or(CharMatcher.anyOf("\\\"'")).precomputed();

    private Echo() {}

    static boolean isCopied(Value reply, Collection<String> texts) {
        List<String> fields = fields(reply).map(Echo::plain).toList();
        return !fields.isEmpty()
                && texts.stream()
                        .map(Echo::plain)
                        .anyMatch(text -> fields.stream().allMatch(field -> holds(text, field)));
    }

    private static String plain(String text) {
        return Ascii.toLowerCase(LAYOUT.removeFrom(text));
    }

    /** The whole field, for a short reason begins many a longer one. */
    private static boolean holds(String text, String field) {
        return text.contains(field + ",") || text.contains(field + "}");
    }

    /** Each field that holds text or a number, at any depth, as {@code key:value}. */
    private static Stream<String> fields(Value value) {
        return Stream.concat(
                value.items().stream().flatMap(Echo::fields),
                value.fields().entrySet().stream()
                        .flatMap(field ->
                                field.getValue().isList() || field.getValue().isObject()
                                        ? fields(field.getValue())
                                        : Stream.of(field.getKey() + ":" + field.getValue())));
    }
}
