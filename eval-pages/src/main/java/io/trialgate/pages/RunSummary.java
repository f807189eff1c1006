package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The decision, its reasons and its caveats, with which every format starts. */
public final class RunSummary {
    private RunSummary() {}

    /** Such as "FAIL, 1 critical failure". */
    public static String line(RunView run) {
        return run.outcome().decision().name()
                + ResultPhrases.decisionSummary(run.outcome())
                + (run.stopped().isPresent() ? " (an unfinished run)" : "");
    }

    /** The sentences that say why the run is incomplete, or its decision out of date. */
    public static List<String> caveats(RunView run) {
        List<String> caveats = new ArrayList<>();
        stopped(run).ifPresent(caveats::add);
        if (!run.leftOut().isEmpty()) {
            caveats.add("This is a partial run: "
                    + run.leftOut().stream().map(ResultPhrases::leftOut).collect(joining("; ")) + ".");
        }
        ResultPhrases.disputed(run.disputedTrials()).ifPresent(caveats::add);
        if (run.hasNewerReviews()) {
            caveats.add("People have labelled trials since this decision; 'trialgate gate " + run.id()
                    + "' counts their labels.");
        }
        return caveats;
    }

    /** What a quick run left out, as a paragraph. Empty for any other run. */
    public static Optional<String> earlyStop(RunView run) {
        return run.outcome().isEarly()
                ? Optional.of(String.join(" ", ResultPhrases.earlyStop(run.outcome())))
                : Optional.empty();
    }

    public static Optional<String> stopped(RunView run) {
        return run.stopped().map(why -> "This run did not finish: " + why + ".");
    }

    /** The reasons, with those that decided it first. */
    public static List<Reason> reasons(RunView run) {
        List<Decision> severity = List.of(Decision.FAIL, Decision.INCONCLUSIVE, Decision.PASS, Decision.UNGATED);
        return run.outcome().reasons().stream()
                .sorted(Comparator.comparingInt(reason -> severity.indexOf(reason.decision())))
                .toList();
    }

    /** Whether a reason names this case. */
    public static boolean names(Reason reason, String suite, String id) {
        return (reason.suite() == null || reason.suite().equals(suite))
                && reason.cases().first().contains(id);
    }

    /** Such as "and 26 more"; empty if all the cases were named. */
    public static String rest(CaseIds cases, int named) {
        return cases.count() > named ? "and " + Words.number(cases.count() - named) + " more" : "";
    }

    /** How many trials passed, in all suites. */
    public static long passed(Outcome outcome) {
        return outcome.suites().stream()
                .mapToLong(suite -> suite.figures().count(Status.PASSED))
                .sum();
    }

    /** How many trials the passes are counted against. */
    public static long trials(Outcome outcome) {
        return outcome.suites().stream()
                .mapToLong(suite -> outcome.trialsTaken(suite.figures()))
                .sum();
    }

    public static String passRate(Figures figures) {
        return figures.metric("pass_rate").map(ResultPhrases::rate).orElse("");
    }
}
