package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Change;
import io.trialgate.domain.Effect;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.internal.health.Mutant;
import io.trialgate.domain.internal.health.Mutations;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.load.LoadedTool;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.ControlReader;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Plays a reference's mutants. A survivor is a finding only where it is known to be wrong. Thread-safe. */
final class Mutator {
    private final ReferencePool pool;
    private final ControlFigures figures;

    Mutator(ReferencePool pool, ControlFigures figures) {
        this.pool = pool;
        this.figures = figures;
    }

    void mutate(
            ControlRunner controls,
            Control reference,
            ControlResult referenceResult,
            boolean agent,
            boolean callsGradedEarlier)
            throws Failure, InterruptedException {
        Set<Mutant.Kind> tried = EnumSet.noneOf(Mutant.Kind.class);
        for (Mutant mutant : mutants(controls, reference, referenceResult, agent)) {
            // Judges cost money, so they get one mutant of a kind.
            if (tried.add(mutant.kind()) || !controls.asksJudges()) {
                ControlResult played = controls.gradeWithEveryJudge(mutant.control());
                ControlResult result =
                        callsGradedEarlier && !mutant.control().steps().equals(reference.steps())
                                ? played.undecided()
                                : played;
                figures.count(controls.inspected(), mutant.kind(), referenceResult, result);
                if (mutant.wrong() && result.outcome().passed()) {
                    controls.found(
                            Check.MUTANT_SURVIVES,
                            mutant.kind() == Mutant.Kind.DROPPED_WRITE
                                    ? "the reference still passes without one of its writes"
                                    : "the reference still passes with its answer changed to another number",
                            mutant.change());
                }
            }
        }
    }

    private List<Mutant> mutants(
            ControlRunner controls, Control reference, ControlResult referenceResult, boolean agent) {
        List<Mutant> mutants = new ArrayList<>();
        Value output = reference.output();
        Value json = ControlReader.structured(output);
        if (json.isList() || json.isObject()) {
            mutants.addAll(
                    Mutations.ofJson(reference, json, each -> output.isText() ? Value.of(Json.write(each)) : each));
        } else {
            // Where only the state is graded, the key is not what the output should say.
            mutants.addAll(Mutations.ofText(
                    reference,
                    referenceResult.read("output")
                            ? controls.inspected().testCase().expected()
                            : Value.MISSING));
        }
        pool.other(controls.inspected())
                .flatMap(lender -> ControlReader.reference(lender, agent))
                .ifPresent(other ->
                        mutants.add(new Mutant(Mutant.Kind.OTHER_ANSWER, "another case's answer", other, false)));
        List<ToolCall> calls = referenceResult.calls();
        if (!calls.isEmpty() && calls.size() == reference.steps().size()) {
            mutants.addAll(Mutations.ofWrites(
                    reference,
                    place -> writes(controls, calls.get(place)),
                    place -> isNeeded(controls.loadedTools(), calls, place)));
        }
        return mutants;
    }

    /** Of a tool that is not declared, all that is known is whether the graders single it out. */
    private static boolean writes(ControlRunner controls, ToolCall call) {
        LoadedTool tool = controls.loadedTools().tools().get(call.name());
        if (tool != null) {
            return call.succeeded() && tool.rule().effect() != Effect.READ;
        }
        List<Value> named = controls.graders().values().stream()
                .flatMap(grader -> grader.description().get("only").oneOrMany().stream())
                .toList();
        return call.succeeded() && (named.isEmpty() || named.contains(Value.of(call.name())));
    }

    /** Whether the state would differ without this write: no other call does the same, or could overwrite it. */
    private static boolean isNeeded(LoadedTools loadedTools, List<ToolCall> calls, int place) {
        ToolCall call = calls.get(place);
        LoadedTool tool = loadedTools.tools().get(call.name());
        long alike = calls.stream()
                .filter(other -> other.succeeded()
                        && other.name().equals(call.name())
                        && other.arguments().equals(call.arguments()))
                .count();
        if (tool == null || alike > 1) {
            return false;
        }
        Set<String> changedLater = calls.stream()
                .skip(place + 1L)
                .flatMap(later -> later.changes().stream())
                .map(Change::place)
                .collect(Collectors.toSet());
        return !loadedTools.isServed()
                || !tool.runsInEnvironment()
                || call.changes().stream().anyMatch(change -> !changedLater.contains(change.place()));
    }
}
