package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Says in words how one manifest differs from another. It quotes only names and numbers, since prompts and graders'
 * options can hold the text of cases.
 */
final class ManifestChanges {
    private static final int MAX_VALUE_LENGTH = 60;
    private static final Set<String> NAMES = Set.of("model", "type", "identity", "kind", "version", "trialgate");
    private static final Map<String, String> NOUNS = Map.of(
            "system", "system prompt",
            "messages", "prompt",
            "recorded", "recorded outputs",
            "type", "type of target",
            "trialgate", "version of Trialgate",
            "timeout_ms", "time limit in ms");

    private ManifestChanges() {}

    /** A sentence for each change, such as "The model changed from small to large", with no full stop. */
    static List<String> between(Manifest before, Manifest after) {
        return Stream.of(
                        suites(before, after),
                        part(before.target(), after.target(), ""),
                        part(before.dataset(), after.dataset(), ""),
                        part(before.evaluator(), after.evaluator(), ""),
                        before.gate().equals(after.gate())
                                ? Stream.<String>empty()
                                : Stream.of("The gate's rules changed"),
                        part(before.harness(), after.harness(), " of the harness"))
                .flatMap(sentences -> sentences)
                .distinct()
                .toList();
    }

    private static Stream<String> suites(Manifest before, Manifest after) {
        Set<String> old = before.dataset().get("suites").fields().keySet();
        Set<String> now = after.dataset().get("suites").fields().keySet();
        return Stream.concat(
                Sets.difference(now, old).stream().map(name -> "The suite " + name + " was added"),
                Sets.difference(old, now).stream().map(name -> "The suite " + name + " was removed"));
    }

    private static Stream<String> part(Value before, Value after, String owner) {
        return Sets.union(before.fields().keySet(), after.fields().keySet()).stream()
                .filter(key -> !before.get(key).equals(after.get(key)))
                .flatMap(key -> field(key, before.get(key), after.get(key), owner));
    }

    private static Stream<String> field(String key, Value before, Value after, String owner) {
        String noun = NOUNS.getOrDefault(key, key.replace('_', ' '));
        return switch (key) {
            case "suites" ->
                Sets.intersection(before.fields().keySet(), after.fields().keySet()).stream()
                        .flatMap(name -> part(before.get(name), after.get(name), " of " + name));
            case "identity", "parameters" ->
                Difference.between(outline(before), outline(after)).stream()
                        .map(found -> sentence(
                                (key.equals("identity") ? "target's " : "parameter ")
                                        + found.path().get(0),
                                key,
                                found.before(),
                                found.after()));
            case "cases" -> Stream.of(sentence(noun + owner, key, before.get("count"), after.get("count")));
            case "graders" -> Stream.of(sentence(noun + owner, "type", types(before), types(after)));
            default -> Stream.of(sentence(noun + owner, key, before, after));
        };
    }

    private static String sentence(String subject, String key, Value before, Value after) {
        boolean shown = !before.equals(after) && isShown(key, before) && isShown(key, after);
        return "The " + subject + " changed" + (shown ? " from " + spell(before) + " to " + spell(after) : "");
    }

    private static boolean isShown(String key, Value value) {
        return value.isText() ? NAMES.contains(key) : !value.isObject() && !value.isList();
    }

    private static String spell(Value value) {
        return value.isAbsent() ? "none" : Words.shorten(value.text(), MAX_VALUE_LENGTH);
    }

    /** Always an object, so that a difference has a key. */
    private static Value outline(Value settings) {
        return settings.isObject() || settings.isAbsent()
                ? Value.from(settings.fields())
                : Value.object().put("value", settings).build();
    }

    private static Value types(Value graders) {
        return Value.of(
                graders.items().stream().map(each -> each.get("type").text()).collect(joining(", ")));
    }
}
