package io.trialgate.pages;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A run in a history, and how it differs from the one before.
 *
 * @param number from 1
 * @param before the previous run's manifest; for the first run, its own
 */
record HistoryStep(int number, Timeline.Entry run, Manifest before) {
    static List<HistoryStep> of(Timeline history) {
        List<Timeline.Entry> runs = history.runs();
        return IntStream.range(0, runs.size())
                .mapToObj(i -> new HistoryStep(
                        i + 1, runs.get(i), runs.get(Math.max(0, i - 1)).manifest()))
                .toList();
    }

    /** The names of the manifest's parts that changed. */
    List<String> changes() {
        return before.differences(run.manifest());
    }

    /** The initials of the changes that bear on this suite's figures or on what they must reach. */
    List<String> marks(String suite) {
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
