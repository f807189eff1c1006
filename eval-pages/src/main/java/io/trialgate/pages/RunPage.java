package io.trialgate.pages;

import io.trialgate.domain.results.SuiteResult;
import io.trialgate.ports.RunView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the HTML report shows, of a bounded size however large the run is. */
record RunPage(RunView run, List<RegressedCase> regressions, TrialTable table, Previews previews) {
    private static final int MOST_REGRESSIONS = 100;

    /** A file can link only to the cases in its own table. */
    private record Anchors(TrialTable table) implements Links {
        @Override
        public @Nullable String to(String path) {
            return null;
        }

        @Override
        public @Nullable String caseOf(String run, @Nullable String suite, String id) {
            return table.find(suite, id).map(row -> "#" + row.anchor()).orElse(null);
        }
    }

    static RunPage of(RunView run) {
        TrialSelection selection = new TrialSelection();
        Previews previews = new Previews();
        List<RegressedCase> regressions = new ArrayList<>();
        for (SuiteResult suite : run.outcome().suites()) {
            run.results(suite.name()).forEach(selection.forSuite(suite, run.outcome()));
            if (regressions.size() < MOST_REGRESSIONS) {
                run.regressions(suite.name())
                        .forEach(regression ->
                                regressions.add(RegressedCase.of(regression).heldBy(previews)));
            }
        }
        return new RunPage(run, regressions, new TrialTable(run, selection.picks(), previews), previews);
    }

    RunOverview overview() {
        return new RunOverview(run, RunCharts.of(run), new Anchors(table));
    }

    String started() {
        return Display.time(run.started());
    }

    long regressed() {
        return run.outcome().suites().stream()
                .mapToLong(suite -> suite.baseline() == null
                        ? 0
                        : suite.baseline().regressed().count())
                .sum();
    }
}
