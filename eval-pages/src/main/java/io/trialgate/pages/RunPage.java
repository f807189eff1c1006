package io.trialgate.pages;

import io.trialgate.domain.results.SuiteResult;
import io.trialgate.ports.RunView;
import org.jspecify.annotations.Nullable;

/** All that the HTML report shows, of a bounded size however large the run is. */
record RunPage(RunView run, TrialTable table, Previews previews) {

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
        TrialSelection selection = new TrialSelection(run.regressed());
        Previews previews = new Previews();
        for (SuiteResult suite : run.outcome().suites()) {
            run.results(suite.name()).forEach(selection.forSuite(suite, run.outcome()));
        }
        return new RunPage(run, new TrialTable(run, selection.picks(), previews), previews);
    }

    RunOverview overview() {
        return new RunOverview(run, RunCharts.of(run), new Anchors(table));
    }

    String started() {
        return Display.time(run.started());
    }
}
