package io.trialgate.domain.gate;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.gate.Reason.Remedy;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides one judge rule, for each judge that it applies to. */
record JudgeCheck(JudgeRule rule) {
    // Absorbs the rounding of doubles, so that 9 of 10 meets 0.9.
    private static final int DECIMALS = 12;

    List<Reason> reasons(Plan plan, List<JudgeResult> judges) {
        Set<List<String>> seen = new HashSet<>();
        Set<Reason> reasons = new LinkedHashSet<>();
        for (JudgeResult judge : judges) {
            if (rule.appliesTo(judge) && seen.add(List.of(judge.grader(), judge.digest()))) {
                reasons.add(decide(judge, commandName(judge, judges)));
            }
        }
        if (reasons.isEmpty() && plan.runsInFull(rule.suite())) {
            reasons.add(new Reason(
                    Reason.Topic.JUDGE,
                    Decision.INCONCLUSIVE,
                    null,
                    rule.noJudgeMessage(),
                    CaseIds.NONE,
                    Remedy.EDIT_EVAL,
                    null));
        }
        return List.copyOf(reasons);
    }

    /**
     * The judge's name as {@code calibrate} takes it: with its suite, if another suite has a different judge of that
     * name.
     */
    private static String commandName(JudgeResult judge, List<JudgeResult> judges) {
        boolean ambiguous = judges.stream()
                .anyMatch(other -> other.grader().equals(judge.grader())
                        && !other.suite().equals(judge.suite())
                        && !other.digest().equals(judge.digest()));
        return ambiguous ? judge.suite() + "/" + judge.grader() : judge.grader();
    }

    private Reason decide(JudgeResult judge, String name) {
        Calibration calibration = judge.calibration().orElse(null);
        Estimate figure = calibration == null
                ? null
                : measure(calibration, rule.confidence()).orElse(null);
        if (calibration == null || figure == null) {
            String why = calibration == null
                    ? "this model, rubric and prompt have no calibration"
                    : rule.figure().need();
            return reason(name, Decision.INCONCLUSIVE, "was not measured: " + why, Remedy.CALIBRATE, null);
        }
        Decision decision = decide(figure);
        String min = rule.min().toPlainString();
        String text = shown(figure.value())
                + switch (decision) {
                    case PASS -> " is at least ";
                    case FAIL -> " is below ";
                    default -> " is not shown to be at least ";
                }
                + min + MetricPhrases.confidence(rule.confidence())
                + (low(figure) == high(figure)
                        ? ""
                        : (rule.confidence() == null ? " (unreadable verdicts allow " : " (bounds ")
                                + shown(low(figure)) + " to " + shown(high(figure)) + ")")
                + " on " + Words.count(calibration.scorecard().items(), "item");
        Remedy remedy = decision == Decision.PASS ? Remedy.NONE : Remedy.MEND_JUDGE;
        if (decision == Decision.INCONCLUSIVE) {
            if (decide(measure(calibration, null).orElseThrow()) == Decision.INCONCLUSIVE) {
                text += ": " + Words.count(calibration.scorecard().unreadable(), "verdict") + " could not be read";
            } else {
                remedy = Remedy.ADD_LABELS;
            }
        }
        Estimate observed = low(figure) == high(figure) ? Estimate.of(figure.value()) : figure;
        return reason(
                name,
                decision,
                text + (decision == Decision.PASS ? earlierMisses(judge) : ""),
                remedy,
                new Reason.Measure(
                        JudgeRule.metricOf(rule.figure()),
                        null,
                        null,
                        observed,
                        rule.min().doubleValue(),
                        true));
    }

    /** Mentions the earlier calibrations that missed the minimum, so that repeating until one passes is visible. */
    private String earlierMisses(JudgeResult judge) {
        long missed = judge.earlier().stream()
                .flatMap(earlier -> measure(earlier, rule.confidence()).stream())
                .filter(figure -> decide(figure) != Decision.PASS)
                .count();
        return missed == 0 ? "" : "; " + Words.count(missed, "earlier calibration") + " of this judge fell short";
    }

    private Optional<Estimate> measure(Calibration calibration, @Nullable Double confidence) {
        return calibration.scorecard().measure(rule.figure(), confidence);
    }

    private Decision decide(Estimate figure) {
        if (meets(exact(low(figure)))) {
            return Decision.PASS;
        }
        return meets(exact(high(figure))) ? Decision.INCONCLUSIVE : Decision.FAIL;
    }

    private boolean meets(BigDecimal figure) {
        return figure.compareTo(rule.min()) >= 0;
    }

    /** Formats a figure with enough decimals that rounding does not move it across the minimum. */
    private String shown(double figure) {
        BigDecimal exact = exact(figure);
        int decimals = 3;
        while (meets(exact.setScale(decimals, RoundingMode.HALF_UP)) != meets(exact)) {
            decimals++;
        }
        return exact.setScale(decimals, RoundingMode.HALF_UP).toPlainString().replace('-', '−');
    }

    private Reason reason(
            String grader, Decision decision, String predicate, Remedy remedy, Reason.@Nullable Measure measure) {

        String text = "judge " + grader + ": " + rule.figure().title() + " " + predicate;
        return new Reason(Reason.Topic.JUDGE, decision, null, text, CaseIds.NONE, remedy, measure, grader);
    }

    private static BigDecimal exact(double figure) {
        return BigDecimal.valueOf(figure).setScale(DECIMALS, RoundingMode.HALF_UP);
    }

    private static double low(Estimate figure) {
        return requireNonNull(figure.low());
    }

    private static double high(Estimate figure) {
        return requireNonNull(figure.high());
    }
}
