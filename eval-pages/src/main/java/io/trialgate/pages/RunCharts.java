package io.trialgate.pages;

import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Times;
import io.trialgate.domain.results.Timing;
import io.trialgate.ports.RunView;
import java.util.ArrayList;
import java.util.List;

/** The charts of a run's suites. They are small, and can be kept for as long as the run does not change. */
public final class RunCharts {
    /** For a run that is still changing. */
    public static final RunCharts NONE = new RunCharts();

    final List<Chart> all = new ArrayList<>();

    private RunCharts() {}

    /** Reads the results of each suite whose trials were timed. */
    public static RunCharts of(RunView run) {
        RunCharts charts = new RunCharts();
        for (SuiteResult suite : run.outcome().suites()) {
            Chart.repeatability(suite).ifPresent(charts.all::add);
            if (isTimed(suite)) {
                List<Times> times = Timing.ALL.stream().map(Times::new).toList();
                run.results(suite.name())
                        .forEach(result -> result.trials().forEach(trial -> times.forEach(each -> each.add(trial))));
                times.forEach(each -> Chart.times(suite, each).ifPresent(charts.all::add));
            }
        }
        return charts;
    }

    private static boolean isTimed(SuiteResult suite) {
        return Timing.ALL.stream()
                .anyMatch(
                        timing -> suite.figures().metric(timing.key() + "_p50").isPresent());
    }
}
