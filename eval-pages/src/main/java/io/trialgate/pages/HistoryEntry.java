package io.trialgate.pages;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run in a history, and how it differs from the one before.
 *
 * @param place among the runs that are shown, from 1
 * @param number among the runs of the history, from 1
 * @param previous the run before; for the first run, itself
 */
record HistoryEntry(int place, long number, Timeline.Entry run, Timeline.Entry previous) {
    boolean isFirst() {
        return run.id().equals(previous.id());
    }

    List<String> changes() {
        return ManifestChanges.between(previous.manifest(), run.manifest());
    }

    /** The reasons that decided it. */
    List<Reason> reasons() {
        return run.outcome().reasons().stream()
                .filter(reason -> reason.decision() == run.outcome().decision())
                .toList();
    }

    /** Whether its figures are of only some of its cases. */
    boolean isIncomplete() {
        return !run.finished() || run.outcome().isEarly();
    }

    /** The limits that the gate put on this metric of the whole suite. */
    List<Double> thresholds(String suite, String metric) {
        return run.manifest().gate().items().stream()
                .filter(rule -> rule.get("metric").text().equals(metric)
                        && rule.get("tag").isAbsent()
                        && rule.get("grader").isAbsent()
                        && (rule.get("suite").isAbsent()
                                || rule.get("suite").text().equals(suite)))
                .flatMap(rule -> Stream.of(rule.get("min"), rule.get("max")))
                .filter(limit -> !limit.isAbsent())
                .map(limit -> limit.number().doubleValue())
                .filter(limit -> wasApplied(suite, metric, limit))
                .toList();
    }

    /** A rule that names no suite need not apply to every one. */
    private boolean wasApplied(String suite, String metric, double limit) {
        return run.outcome().reasons().stream()
                .filter(reason -> suite.equals(reason.suite()))
                .map(Reason::measure)
                .anyMatch(measure -> measure != null
                        && measure.metric().equals(metric)
                        && Math.abs(measure.threshold() - limit) < 1e-9);
    }

    /** The commands that show more. */
    List<String> commands() {
        List<String> commands = new ArrayList<>(List.of(NextStep.spell("report", run.id(), "-o", "report.html")));
        if (!isFirst()) {
            commands.add(NextStep.spell("diff", previous.id(), run.id()));
        }
        return commands;
    }

    /** The initials of the changes that bear on this suite's figures or on what they must reach. */
    List<String> marks(String suite) {
        Manifest before = previous.manifest();
        Manifest now = run.manifest();
        List<String> marks = new ArrayList<>();
        if (!part(before.dataset(), suite).equals(part(now.dataset(), suite))
                || !before.dataset().get("environment").equals(now.dataset().get("environment"))) {
            marks.add("D");
        }
        if (!part(before.evaluator(), suite).equals(evaluator(suite))) {
            marks.add("E");
        }
        if (!before.gate().equals(now.gate())) {
            marks.add("G");
        }
        return marks;
    }

    Value evaluator(String suite) {
        return part(run.manifest().evaluator(), suite);
    }

    /** The suite's result, unless the run took only its critical cases, whose figures are not comparable. */
    Optional<SuiteResult> result(String suite) {
        return run.outcome().suites().stream()
                .filter(each -> each.name().equals(suite) && !each.criticalOnly())
                .findFirst();
    }

    String remark() {
        return ResultPhrases.extent(run.finished(), run.outcome());
    }

    private static Value part(Value bySuite, String suite) {
        return bySuite.get("suites").get(suite);
    }
}
