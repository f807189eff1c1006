package io.trialgate.adapters.file.promptfoo;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays the cases out as suites. What they have in common is written once, and many cases go into a file. */
final class Suites {
    private static final int MAX_INLINE = 6_000;
    private static final int MAX_AS_YAML = 1_000_000;
    private static final List<String> MODEL_KEYS = List.of("judge", "embedding");

    private final Map<String, Value> models = new LinkedHashMap<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private final List<Value> suites = new ArrayList<>();
    private final int ungraded;

    /**
     * @param standIns graders for what was left behind of every case
     * @param settings keys that each suite has
     */
    Suites(List<Value> cases, List<Value> standIns, Value settings) {
        List<Value> graded = new ArrayList<>();
        List<Value> others = new ArrayList<>();
        for (Value each : cases) {
            List<Value> graders = new ArrayList<>(standIns);
            each.get("graders").items().forEach(grader -> graders.add(withoutSharedModel(grader)));
            boolean decides =
                    graders.stream().anyMatch(grader -> grader.get("required").isMissing());
            if (!decides) {
                graders.add(Assertion.grader("human")
                        .put("rubric", "The reply is a good one.")
                        .build());
            }
            (decides ? graded : others)
                    .add(each.toBuilder()
                            .put("graders", Value.list(withDistinctNames(graders)))
                            .build());
        }
        ungraded = others.size();
        add(Value.object().put("name", "tests"), "cases", graded, settings);
        add(Value.object().put("name", "ungraded").put("kind", "capability"), "ungraded", others, settings);
    }

    /** The first judge and the first embedding model become the eval's. */
    private Value withoutSharedModel(Value grader) {
        Value.Builder rest = Value.object();
        grader.fields().forEach((key, value) -> {
            if (!MODEL_KEYS.contains(key)
                    || !models.computeIfAbsent(key, first -> value).equals(value)) {
                rest.put(key, value);
            }
        });
        return rest.build();
    }

    private static List<Value> withDistinctNames(List<Value> graders) {
        Names names = new Names();
        return graders.stream()
                .distinct()
                .map(grader -> grader.get("name").isMissing()
                        ? grader
                        : grader.toBuilder()
                                .put("name", names.claim(grader.get("name").text(), ""))
                                .build())
                .toList();
    }

    private void add(Value.Builder suite, String fileName, List<Value> cases, Value settings) {
        if (cases.isEmpty()) {
            return;
        }
        settings.fields().forEach(suite::put);
        List<Value> shared = new ArrayList<>(cases.get(0).get("graders").items());
        cases.forEach(each -> shared.retainAll(each.get("graders").items()));
        List<Value> rows = cases.stream().map(each -> without(shared, each)).toList();
        suite.put("graders", shared.isEmpty() ? Value.MISSING : Value.list(shared));
        String lines = rows.stream().map(Json::write).collect(joining("\n", "", "\n"));
        // A grader in a file of cases cannot name a model.
        boolean namesModel = rows.stream()
                .flatMap(row -> row.get("graders").items().stream())
                .anyMatch(grader -> MODEL_KEYS.stream().anyMatch(grader.fields()::containsKey));
        if (namesModel || lines.length() <= MAX_INLINE) {
            suite.put("cases", Value.list(rows));
        } else {
            boolean yaml = lines.length() <= MAX_AS_YAML;
            String file = fileName + (yaml ? ".yaml" : ".jsonl");
            files.put(file, yaml ? YamlWriter.write(Value.list(rows)) : lines);
            suite.put("cases", file);
        }
        suites.add(suite.build());
    }

    private static Value without(List<Value> shared, Value row) {
        List<Value> own = row.get("graders").items().stream()
                .filter(grader -> !shared.contains(grader))
                .toList();
        Value.Builder rest = Value.object();
        row.fields()
                .forEach((key, value) -> rest.put(
                        key, !key.equals("graders") ? value : own.isEmpty() ? Value.MISSING : Value.list(own)));
        return rest.build();
    }

    /** The eval's {@code judge} and {@code embedding}, if it needs them. */
    Map<String, Value> models() {
        return models;
    }

    Value toValue() {
        return Value.list(suites);
    }

    /** How many cases have no assertion that decides. */
    int ungraded() {
        return ungraded;
    }

    Map<String, String> files() {
        return files;
    }
}
