package io.trialgate.grader.judge;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.trialgate.domain.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Detects a judge's reply that may be copied from the material, because one judged text spells out all its fields. */
final class CopiedVerdicts {
    /** A copy may differ in layout, in letter case, in its kind of quotes, and in how often it was escaped. */
    private static final CharMatcher LAYOUT =
            CharMatcher.whitespace().or(CharMatcher.anyOf("\\\"'")).precomputed();

    private CopiedVerdicts() {}

    static boolean isCopied(Value reply, Collection<String> texts) {
        List<String> fields = fields(reply).map(CopiedVerdicts::plain).toList();
        return !fields.isEmpty()
                && texts.stream()
                        .map(CopiedVerdicts::plain)
                        .anyMatch(text -> fields.stream().allMatch(field -> holds(text, field)));
    }

    private static String plain(String text) {
        return Ascii.toLowerCase(LAYOUT.removeFrom(text));
    }

    /** True if the text holds the whole field. A prefix is not enough, since many longer reasons begin with a short one. */
    private static boolean holds(String text, String field) {
        return text.contains(field + ",") || text.contains(field + "}");
    }

    /** Each field that holds text or a number, at any depth, as {@code key:value}. */
    private static Stream<String> fields(Value value) {
        return Stream.concat(
                value.items().stream().flatMap(CopiedVerdicts::fields),
                value.fields().entrySet().stream()
                        .flatMap(field ->
                                field.getValue().isList() || field.getValue().isObject()
                                        ? fields(field.getValue())
                                        : Stream.of(field.getKey() + ":" + field.getValue())));
    }
}
