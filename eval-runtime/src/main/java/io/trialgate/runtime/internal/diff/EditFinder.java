package io.trialgate.runtime.internal.diff;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import com.google.common.base.Splitter;
import io.trialgate.domain.Case;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Diff;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.store.CaseRows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The differences between two manifests or two cases, at places that a person would name. */
final class EditFinder {
    private static final Set<String> LIMITS = Set.of("min", "max", "max_drop", "max_rise", "confidence");
    private static final Set<String> DIGESTS = Set.of("digest", "initial_state");

    private EditFinder() {}

    /** A holdout's graders can hold its answers, so their values are withheld. */
    static List<Diff.Edit> between(Manifest before, Manifest after, Set<String> holdouts) {
        List<Diff.Edit> edits = new ArrayList<>();
        for (Difference found : Difference.between(withItemsByName(before), withItemsByName(after))) {
            List<String> path = found.path();
            boolean secret = path.size() > 2 && path.get(0).equals("evaluator") && holdouts.contains(path.get(2));
            edits.add(edit(found, !secret && !DIGESTS.contains(path.get(path.size() - 1))));
        }
        return edits;
    }

    static List<Diff.Edit> between(Case before, Case after, boolean shown) {
        Value was = fieldsOf(before);
        Value is = fieldsOf(after);
        // Keys within a field are text of the case too.
        return shown
                ? Difference.between(was, is).stream()
                        .map(found -> edit(found, true))
                        .toList()
                : Difference.between(was, is).stream()
                        .map(found -> found.path().get(0))
                        .distinct()
                        .map(EditFinder::withoutValues)
                        .toList();
    }

    /** Turns are counted from 1, as in the names of their graders. */
    private static Value fieldsOf(Case testCase) {
        Value flat = CaseRows.flat(testCase);
        Value.Builder turns = Value.object();
        flat.get("turns").items().forEach(turn -> turns.put(String.valueOf(turns.size() + 1), turn));
        return turns.size() == 0
                ? flat
                : flat.toBuilder().put("turns", turns.build()).build();
    }

    static Diff.Edit withoutValues(String place) {
        return new Diff.Edit(place, Value.MISSING, Value.MISSING, List.of());
    }

    private static Diff.Edit edit(Difference found, boolean shown) {
        if (!shown) {
            return withoutValues(found.place());
        }
        Value before = found.before();
        Value after = found.after();
        return before.isText()
                        && after.isText()
                        && (before.text().contains("\n") || after.text().contains("\n"))
                ? new Diff.Edit(found.place(), Value.MISSING, Value.MISSING, lines(before.text(), after.text()))
                : new Diff.Edit(found.place(), before, after, List.of());
    }

    private static List<Diff.Line> lines(String before, String after) {
        Splitter byLine = Splitter.on('\n');
        List<Diff.Line> lines = new ArrayList<>();
        for (AbstractDelta<String> delta : DiffUtils.diff(byLine.splitToList(before), byLine.splitToList(after))
                .getDeltas()) {
            add(lines, false, delta.getSource());
            add(lines, true, delta.getTarget());
        }
        return lines;
    }

    private static void add(List<Diff.Line> lines, boolean added, Chunk<String> chunk) {
        for (int i = 0; i < chunk.size(); i++) {
            lines.add(new Diff.Line(
                    added, chunk.getPosition() + i + 1, chunk.getLines().get(i)));
        }
    }

    /** Graders, tools and rules go by name, so that adding one does not seem to change the others. */
    private static Value withItemsByName(Manifest manifest) {
        Value.Builder suites = Value.object();
        manifest.evaluator()
                .get("suites")
                .fields()
                .forEach((name, suite) -> suites.put(
                        name,
                        suite.toBuilder()
                                .put(
                                        "graders",
                                        Value.from(CaseGraders.byName(
                                                suite.get("graders").items())))
                                .build()));
        Value tools = manifest.target().get("tools");
        return manifest.toValue().toBuilder()
                .put(
                        "target",
                        manifest.target().toBuilder()
                                .put("tools", tools.isList() ? Value.from(CaseGraders.byName(tools.items())) : tools)
                                .build())
                .put(
                        "evaluator",
                        manifest.evaluator().toBuilder()
                                .put("suites", suites.build())
                                .build())
                .put("gate", rulesByName(manifest.gate()))
                .build();
    }

    private static Value rulesByName(Value gate) {
        Set<String> taken = new HashSet<>();
        Value.Builder named = Value.object();
        for (Value rule : gate.items()) {
            Map<String, Value> fields = new TreeMap<>(rule.fields());
            String name = rule.get("metric").isMissing()
                    ? String.join(",", fields.keySet())
                    : rule.get("metric").text()
                            + fields.keySet().stream()
                                    .filter(key -> !key.equals("metric") && !LIMITS.contains(key))
                                    .map(key -> "[" + key + "=" + rule.get(key).text() + "]")
                                    .collect(joining());
            named.put(CaseGraders.claimName(name, taken), rule);
        }
        return named.build();
    }
}
