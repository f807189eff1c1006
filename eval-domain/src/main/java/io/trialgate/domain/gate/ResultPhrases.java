package io.trialgate.domain.gate;

import com.google.common.collect.Streams;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Comparison;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results in words, so that the terminal and every report say the same. */
public final class ResultPhrases {
    private static final int MAX_CAUSE_LENGTH = 240;

    private ResultPhrases() {}

    /** Such as "91.9% (86.0–95.9)". */
    public static String rate(Estimate rate) {
        return percent(rate.value()) + "%"
                + (rate.low() == null || rate.high() == null
                        ? ""
                        : " (" + percent(rate.low()) + "–" + percent(rate.high()) + ")");
    }

    /** Such as "−1.0 (−4.9 to +2.8)", in points. */
    public static String difference(@Nullable Comparison comparison) {
        if (comparison == null) {
            return "";
        }
        Estimate change = comparison.difference();
        return change == null ? "not comparable" : change(change);
    }

    static String change(Estimate change) {
        return points(change.value())
                + (change.low() == null || change.high() == null
                        ? ""
                        : " (" + points(change.low()) + " to " + points(change.high()) + ")");
    }

    /** Notes on a suite that do not fit in its row of the table. */
    public static List<String> remarks(Outcome outcome, SuiteResult suite) {
        Figures figures = suite.figures();
        Stream<String> counts = Stream.of(
                        violations(suite),
                        clusters(figures),
                        statuses(outcome, figures),
                        measures(figures),
                        changes(suite.baseline()))
                .filter(parts -> !parts.isEmpty())
                .map(parts -> String.join(", ", parts));
        Stream<String> held = outcome.holdouts().stream()
                .filter(holdout -> holdout.suite().equals(suite.name()))
                .flatMap(holdout -> holdout.remarks().stream());
        return Streams.concat(counts, held, JudgePhrases.remarks(outcome, suite).stream())
                .toList();
    }

    public static String leftOut(SuitePlan suite) {
        return suite.name()
                + switch (suite.extent()) {
                    case NOTHING -> " is a holdout, which runs only with --holdout";
                    case TRIED -> " was only tried, so no rule applies to it";
                    case CRITICAL_CASES, WHOLE -> " was left out, but for any critical cases";
                };
    }

    /** What a quick run left out, and what that means for its result. Empty for any other run. */
    public static List<String> earlyStop(Outcome outcome) {
        EarlyResult early = outcome.early();
        if (early == null) {
            return List.of();
        }
        Double cost = early.costSaved();
        return List.of(
                "Stopped early, after " + Words.number(early.casesRun()) + " of " + Words.count(early.cases(), "case")
                        + " (seed " + early.seed() + "). That saved about " + Words.count(early.callsSaved(), "call")
                        + (cost == null ? "" : " and a cost of " + amount(Estimate.of(cost))) + ".",
                outcome.decision() == Decision.INCONCLUSIVE || outcome.decision() == Decision.UNGATED
                        ? "The cases that ran settle no decision."
                        : "The risk of an early " + Words.of(outcome.decision())
                                + " that a run of every case would not give is at most " + risk(early.risk()) + ".",
                "Violations were looked for only in the cases that ran, and rates are of those drawn at random.");
    }

    /** Such as "1,088 trials left out by the quick run". */
    public static String trialsLeftOut(long trials) {
        return Words.count(trials, "trial") + " left out by the quick run";
    }

    /** Such as "1%". */
    static String risk(double risk) {
        return Words.decimal(BigDecimal.valueOf(risk).movePointRight(2)) + "%";
    }

    /** Such as "110/196". Of a run that stopped early it counts the trials that ran, and of any other those that were planned. */
    public static String passed(Outcome outcome, Figures figures) {
        return Words.number(figures.count(Status.PASSED)) + "/" + Words.number(outcome.trialsTaken(figures));
    }

    /** One word for a run that did not take every case; empty for one that did. */
    public static String extent(boolean finished, Outcome outcome) {
        if (!finished) {
            return "unfinished";
        }
        return outcome.isEarly() ? "early" : outcome.partial() ? "partial" : "";
    }

    /** A trial's name, and why it did not pass. */
    public static String headline(TrialRecord trial) {
        return trial.name() + (trial.cause().isEmpty() ? "" : ": " + Words.shorten(trial.cause(), MAX_CAUSE_LENGTH));
    }

    /** The four-letter status that is printed before a reason. */
    public static String mark(Reason reason) {
        return switch (reason.decision()) {
            case FAIL -> "FAIL";
            case INCONCLUSIVE -> "OPEN";
            case PASS, UNGATED -> "pass";
        };
    }

    /** The summary that is printed after the decision, such as "1 critical failure". */
    public static String decisionSummary(Outcome outcome) {
        long agreeing = outcome.reasons().stream()
                .filter(reason -> reason.decision() == outcome.decision())
                .count();
        String why = switch (outcome.decision()) {
            case PASS -> "";
            case FAIL ->
                ", "
                        + (outcome.criticalFailures() > 0
                                ? Words.count(outcome.criticalFailures(), "critical failure")
                                : Words.count(agreeing, "rule") + " not met");
            case INCONCLUSIVE -> ", " + Words.count(agreeing, "rule") + " still open";
            case UNGATED -> ", as there is no rule to decide by";
        };
        return why + (outcome.partial() ? " (a partial run)" : "") + (outcome.isEarly() ? " (a quick run)" : "");
    }

    private static List<String> violations(SuiteResult suite) {
        return suite.violations().entrySet().stream()
                .map(each -> Words.number(each.getValue()) + " " + each.getKey())
                .toList();
    }

    private static List<String> clusters(Figures figures) {
        return figures.clusters() == figures.cases()
                ? List.of()
                : List.of(
                        "its cases form " + Words.count(figures.clusters(), "cluster") + ", and intervals count those");
    }

    private static List<String> statuses(Outcome outcome, Figures figures) {
        return Arrays.stream(Status.values())
                .filter(status -> status != Status.PASSED && status != Status.FAILED && figures.count(status) > 0)
                .map(status -> outcome.isLeftOut(status)
                        ? trialsLeftOut(figures.count(status))
                        : Words.number(figures.count(status)) + " " + Words.of(status))
                .toList();
    }

    private static List<String> measures(Figures figures) {
        List<String> parts = new ArrayList<>();
        for (String prefix : List.of("pass^", "pass@")) {
            figures.metrics().entrySet().stream()
                    .filter(metric -> metric.getKey().startsWith(prefix))
                    .reduce((lower, higher) -> higher)
                    .ifPresent(metric -> parts.add(
                            metric.getKey() + " " + percent(metric.getValue().value()) + "%"));
        }
        figures.metric("score")
                .filter(score -> Math.abs(score.value()
                                - figures.metric("pass_rate")
                                        .map(Estimate::value)
                                        .orElse(0.0))
                        > 1e-9)
                .ifPresent(score -> parts.add(String.format(Locale.ROOT, "score %.3f", score.value())));
        for (Timing timing : Timing.values()) {
            String label = timing == Timing.LATENCY ? "" : "first token ";
            for (String quantile : List.of("p50", "p95")) {
                figures.metric(timing.key() + "_" + quantile)
                        .ifPresent(time ->
                                parts.add(label + quantile + " " + Words.number(Math.round(time.value())) + " ms"));
            }
        }
        figures.metric("tokens").ifPresent(tokens -> parts.add(Words.count((long) tokens.value(), "token")));
        figures.metric("cost").ifPresent(cost -> parts.add("cost " + amount(cost)));
        figures.metric("cost_user").ifPresent(cost -> parts.add("the simulated user's cost " + amount(cost)));
        return parts;
    }

    static String amount(Estimate cost) {
        return Words.decimal(BigDecimal.valueOf(cost.value()).round(new MathContext(4)));
    }

    private static List<String> changes(@Nullable Comparison comparison) {
        if (comparison == null) {
            return List.of();
        } else if (comparison.obstacle() != null) {
            return List.of(comparison.obstacle());
        }
        List<CaseIds> groups = List.of(
                comparison.regressed(),
                comparison.improved(),
                comparison.changed(),
                comparison.gone(),
                comparison.added(),
                comparison.retired());
        List<String> words = List.of("regressed", "improved", "changed", "gone", "new", "retired");
        return IntStream.range(0, groups.size())
                .filter(i -> groups.get(i).count() > 0)
                .mapToObj(i -> Words.number(groups.get(i).count()) + " " + words.get(i))
                .toList();
    }

    /** A share as a percentage without the sign. Only exactly none is shown as 0, and only all as 100. */
    public static String percent(double share) {
        if (share <= 0 || share >= 1) {
            return share <= 0 ? "0" : "100";
        }
        return String.format(Locale.ROOT, "%.1f", Math.min(99.9, Math.max(0.1, 100 * share)));
    }

    /** A change of a share in percentage points, with its sign. */
    public static String points(double change) {
        return (change < 0 ? "−" : change > 0 ? "+" : "") + String.format(Locale.ROOT, "%.1f", Math.abs(100 * change));
    }

    /** Says that reviewers disagree on this many trials; empty for none. */
    public static Optional<String> disputed(int trials) {
        return trials == 0
                ? Optional.empty()
                : Optional.of("Disputed: reviewers disagree on " + Words.count(trials, "trial")
                        + ", which someone else must adjudicate.");
    }
}
