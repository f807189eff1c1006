package io.trialgate.pages;

import io.trialgate.domain.RunDetails;
import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Times;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.Passage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that the HTML page shows, of a bounded size however large the run is. */
record RunPage(RunView run, List<Chart> charts, List<RegressedCase> regressions, TrialTable table, Previews previews) {
    static final int MOST_PARTS = 40;
    static final int MOST_FINDINGS = 100;
    private static final int MOST_REGRESSIONS = 100;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "d MMMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    static RunPage of(RunView run) {
        TrialSelection selection = new TrialSelection();
        Previews previews = new Previews();
        List<Chart> charts = new ArrayList<>();
        List<RegressedCase> regressions = new ArrayList<>();
        for (SuiteResult suite : run.outcome().suites()) {
            List<Times> times = Stream.of(Timing.values()).map(Times::new).toList();
            run.results(suite.name())
                    .forEach(selection
                            .forSuite(suite, run.outcome())
                            .andThen(result ->
                                    result.trials().forEach(trial -> times.forEach(each -> each.add(trial)))));
            Chart.repeatability(suite).ifPresent(charts::add);
            times.forEach(each -> Chart.times(suite, each).ifPresent(charts::add));
            if (regressions.size() < MOST_REGRESSIONS) {
                run.regressions(suite.name())
                        .forEach(regression ->
                                regressions.add(RegressedCase.of(regression).heldBy(previews)));
            }
        }
        return new RunPage(run, charts, regressions, new TrialTable(run, selection.picks(), previews), previews);
    }

    static String tone(Decision decision) {
        return decision == Decision.INCONCLUSIVE ? "open" : Words.of(decision);
    }

    static String time(Instant time) {
        return TIME.format(time);
    }

    String started() {
        return time(run.started());
    }

    /** The sentence under the decision. */
    String decisionSummary() {
        Outcome outcome = run.outcome();
        String grounds = switch (outcome.decision()) {
            case PASS -> outcome.reasons().size() == 1 ? "The gate's rule is met" : "Every rule of the gate is met";
            case UNGATED -> "This run only reports";
            case FAIL -> "The gate is closed";
            case INCONCLUSIVE -> "What was observed does not settle it";
        };
        long passed = outcome.suites().stream()
                .mapToLong(suite -> suite.figures().count(Status.PASSED))
                .sum();
        return grounds + ResultPhrases.decisionSummary(outcome).replaceFirst("^, (?=\\d)", ": ") + ". "
                + Words.number(passed) + " of " + Words.count(table.total(), "trial") + " passed.";
    }

    long regressed() {
        return run.outcome().suites().stream()
                .mapToLong(suite -> suite.baseline() == null
                        ? 0
                        : suite.baseline().regressed().count())
                .sum();
    }

    /** What was measured. Of the target it gives names only, since prompts may quote cases. */
    List<Passage> provenance() {
        List<Passage> facts = new ArrayList<>(List.of(new Passage("Run", run.id(), "data")));
        RunDetails details = run.details();
        details.label().ifPresent(label -> facts.add(new Passage("Label", label, "prose")));
        details.branch().ifPresent(branch -> facts.add(new Passage("Branch", branch, "prose")));
        details.commit().ifPresent(commit -> facts.add(new Passage("Commit", commit, "data")));
        run.baseline().ifPresent(baseline -> facts.add(new Passage("Baseline", baseline, "data")));
        Value target = run.manifest().target();
        for (String key : List.of("type", "model", "identity")) {
            if (!target.get(key).isAbsent()) {
                facts.add(Passage.of("Target " + key, target.get(key)));
            }
        }
        if (!run.modelRevisions().isEmpty()) {
            facts.add(new Passage("Answered by", String.join(", ", run.modelRevisions()), "prose"));
        }
        if (!run.judgeRevisions().isEmpty()) {
            facts.add(new Passage("Judged by", String.join(", ", run.judgeRevisions()), "prose"));
        }
        run.manifest()
                .digests()
                .forEach((part, digest) -> facts.add(new Passage(Passage.capitalised(part), digest, "data")));
        run.context()
                .fields()
                .forEach((key, value) -> facts.add(new Passage(
                        Set.of("ci", "api", "os").contains(key)
                                ? key.toUpperCase(Locale.ROOT)
                                : Passage.capitalised(key),
                        format(value),
                        key.equals("dependencies") ? "note" : "prose")));
        return facts;
    }

    private static String format(Value fact) {
        return fact.isObject()
                ? fact.fields().entrySet().stream()
                        .map(part -> part.getKey() + " " + part.getValue().text())
                        .collect(Collectors.joining(" · "))
                : fact.text();
    }
}
