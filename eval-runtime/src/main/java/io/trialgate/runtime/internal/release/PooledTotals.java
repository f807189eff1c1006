package io.trialgate.runtime.internal.release;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Metric;
import io.trialgate.runtime.internal.records.RunState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides the rules on total cost and tokens by the mean over a build's runs of one test, since a sum would grow with each run. */
final class PooledTotals {
    private PooledTotals() {}

    /** The rules that the candidate meets and the mean does not. */
    static List<Reason> failures(RunState candidate, List<BuildRun> pooled) {
        List<RunState> repeats = pooled.stream()
                .filter(other -> other.summary().differences().isEmpty())
                .map(other -> requireNonNull(other.state()))
                .toList();
        return candidate.outcome().reasons().stream()
                .filter(reason -> reason.decision() == Decision.PASS && isTotal(reason))
                .flatMap(reason -> failure(reason, candidate, repeats).stream())
                .toList();
    }

    private static boolean isTotal(Reason reason) {
        Reason.Measure measure = reason.measure();
        return measure != null
                && reason.topic() != Reason.Topic.JUDGE
                && Metric.parse(measure.metric()).isTotal();
    }

    private static Optional<Reason> failure(Reason met, RunState candidate, List<RunState> repeats) {
        Reason.Measure measure = requireNonNull(met.measure());
        Map<String, Reason> byOrigin = new HashMap<>(Map.of(candidate.origin(), met));
        for (RunState run : repeats) {
            Optional<Reason> answer = answerOf(run, met, candidate);
            if (!isWhole(run)
                    && answer.filter(each -> each.decision() == Decision.FAIL).isPresent()) {
                // Its total is only a part of what it would have been, so no mean can outweigh it.
                return answer.map(failed -> reworded(failed, " in run " + run.id() + ", which did not finish"));
            } else if (isWhole(run)) {
                answer.ifPresent(whole -> byOrigin.putIfAbsent(run.origin(), whole));
            }
        }
        double mean = byOrigin.values().stream()
                .mapToDouble(each -> requireNonNull(each.measure()).observed().value())
                .average()
                .orElseThrow();
        boolean missed = measure.isMinimum() ? mean < measure.threshold() : mean > measure.threshold();
        return byOrigin.values().stream()
                .filter(each -> missed && each.decision() == Decision.FAIL)
                .findFirst()
                .map(failed -> reworded(failed, " in one run, and so is the mean of " + byOrigin.size() + " runs"));
    }

    private static boolean isWhole(RunState run) {
        return !run.outcome().isEarly() && run.stopped().isEmpty();
    }

    private static Reason reworded(Reason failed, String ending) {
        return new Reason(
                failed.topic(),
                Decision.FAIL,
                failed.suite(),
                failed.text() + ending,
                CaseIds.NONE,
                Reason.Remedy.NONE,
                failed.measure());
    }

    /** Another run's answer to the same rule. A pass on cached replies is no new evidence. */
    private static Optional<Reason> answerOf(RunState run, Reason rule, RunState candidate) {

        boolean comparable =
                rule.topic() != Reason.Topic.BASELINE || run.baseline().equals(candidate.baseline());
        return run.outcome().reasons().stream()
                .filter(reason -> comparable && Promotions.ruleOf(reason).equals(Promotions.ruleOf(rule)))
                .filter(reason -> reason.decision() == Decision.FAIL
                        || (reason.decision() == Decision.PASS && !run.stored().usedCache()))
                .findFirst();
    }
}
