package io.trialgate.domain;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a run measures and how. It describes content only, never paths, times, comments or formatting.
 *
 * @param dataset the suites and their cases
 * @param target the system under test
 * @param evaluator the graders
 * @param gate the rules
 * @param harness trial counts, time limits, retries, prices and Trialgate's version
 */
public record Manifest(String eval, Value dataset, Value target, Value evaluator, Value gate, Value harness) {
    /** Reads what {@link #toValue} wrote. */
    public static Manifest from(Value value) {
        return new Manifest(
                value.get("eval").text(),
                value.get("dataset"),
                value.get("target"),
                value.get("evaluator"),
                value.get("gate"),
                value.get("harness"));
    }

    public Value toValue() {
        return Value.from(parts()).toBuilder().put("eval", eval).build();
    }

    /** Like {@link #toValue}, with only the type, name and digest of a holdout's graders, whose options can hold its answers. */
    public Value toShownValue() {
        Value.Builder suites = Value.object();
        evaluator
                .get("suites")
                .fields()
                .forEach((name, suite) -> suites.put(
                        name,
                        dataset.get("suites").get(name).get("kind").text().equals(Words.of(SuiteKind.HOLDOUT))
                                ? suite.toBuilder()
                                        .put(
                                                "graders",
                                                Value.list(suite.get("graders").items().stream()
                                                        .map(Manifest::outline)
                                                        .toList()))
                                        .build()
                                : suite));
        return toValue().toBuilder()
                .put(
                        "evaluator",
                        evaluator.toBuilder().put("suites", suites.build()).build())
                .build();
    }

    /** The SHA-256 of the manifest's canonical JSON. */
    public String digest() {
        return Sha256.of(toValue());
    }

    /** The digest of the whole, under {@code manifest}, and of each part under its name. */
    public Map<String, String> digests() {
        Map<String, String> digests = new LinkedHashMap<>(Map.of("manifest", digest()));
        parts().forEach((name, part) -> digests.put(name, Sha256.of(part)));
        return Collections.unmodifiableMap(digests);
    }

    /** The names of the parts in which another manifest differs. */
    public List<String> differences(Manifest other) {
        Value theirs = other.toValue();
        return toValue().fields().entrySet().stream()
                .filter(part -> !part.getValue().equals(theirs.get(part.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Value outline(Value grader) {
        return Value.object()
                .put("type", grader.get("type"))
                .put("name", grader.get("name"))
                .put("options", "withheld, as this is a holdout")
                .put("digest", Sha256.of(grader))
                .build();
    }

    private Map<String, Value> parts() {
        Map<String, Value> parts = new LinkedHashMap<>();
        parts.put("dataset", dataset);
        parts.put("target", target);
        parts.put("evaluator", evaluator);
        parts.put("gate", gate);
        parts.put("harness", harness);
        return parts;
    }
}
