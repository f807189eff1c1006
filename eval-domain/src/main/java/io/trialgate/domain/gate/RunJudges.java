package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Status;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Correction;
import io.trialgate.domain.internal.results.Scope;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.internal.results.SuiteTally;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The judges of a run, with the calibrations that a store has of them.
 *
 * @param bySuite the judges of each suite
 * @param calibrations by digest, oldest first
 */
public record RunJudges(Map<String, List<JudgePlan>> bySuite, Map<String, List<Calibration>> calibrations) {
    public static final RunJudges EMPTY = new RunJudges(Map.of(), Map.of());

    public RunJudges {
        bySuite = Map.copyOf(bySuite);
        calibrations = Map.copyOf(calibrations);
    }

    List<JudgeResult> results(String suite, SuiteTally tally, List<MetricRule> rules) {
        List<JudgePlan> plans = bySuite.getOrDefault(suite, List.of());
        Map<String, Set<String>> digests = plans.stream()
                .collect(Collectors.groupingBy(
                        JudgePlan::grader, Collectors.mapping(JudgePlan::digest, Collectors.toSet())));
        List<JudgeResult> results = new ArrayList<>();
        for (JudgePlan plan : plans) {
            List<Calibration> stored = calibrations.getOrDefault(plan.digest(), List.of());
            Slice slice = tally.slice(new Scope(null, plan.grader()));
            Correction correction = null;
            if (slice != null && !stored.isEmpty()) {
                correction = requireNonNull(digests.get(plan.grader())).size() > 1
                        ? Correction.refused("several judges of this suite have this name")
                        : correct(slice, stored.get(stored.size() - 1));
            }
            boolean decides = plan.required() || rules.stream().anyMatch(rule -> rule.reads(suite, plan.grader()));
            results.add(new JudgeResult(suite, plan.grader(), plan.digest(), decides, stored, correction));
        }
        return results;
    }

    private static Correction correct(Slice slice, Calibration calibration) {
        SampleRange passed = slice.read(Metric.parse("pass_rate")).bracket();
        return Correction.of(
                requireNonNull(passed),
                slice.share(Status.TARGET_ERROR),
                calibration.scorecard().confusion());
    }
}
