package io.trialgate.runtime.internal.compare;

import com.google.common.collect.Maps;
import io.trialgate.domain.Manifest;
import java.util.List;
import java.util.function.Function;

/** Says what, beside their cases and graders, the runs of a comparison did not have in common. */
final class UnlikeConditions {
    private record Condition(Function<Manifest, Object> part, String note) {}

    private static final List<Condition> CONDITIONS = List.of(
            new Condition(
                    run -> run.dataset().get("environment"),
                    "the runs had different environments or fixtures, so a lead may be the environment's and not the target's"),
            new Condition(
                    run -> run.target().get("tools"),
                    "the runs had different tools, so a lead may be the tools' and not the model's or the prompt's"),
            new Condition(
                    run -> run.evaluator().get("simulated_user"),
                    "the runs had different simulated users, so no case in which one speaks is compared"),
            new Condition(
                    run -> Maps.transformValues(run.harness().get("suites").fields(), suite -> suite.get("trials")),
                    "the runs planned different numbers of trials, so their costs are totals of unequal work"));

    private UnlikeConditions() {}

    static List<String> notes(List<Manifest> runs) {
        return CONDITIONS.stream()
                .filter(condition ->
                        runs.stream().map(condition.part).distinct().count() > 1)
                .map(Condition::note)
                .toList();
    }
}
