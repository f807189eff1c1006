package io.trialgate.domain.gate;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Correction;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Calibrations in words, so that the terminal and every report say the same. */
public final class JudgePhrases {
    private JudgePhrases() {}

    /** Such as "0.898 (0.764 to 0.967)". */
    public static String figure(Estimate figure) {
        return decimal(figure.value())
                + (figure.low() == null || figure.high() == null
                        ? ""
                        : " (" + decimal(figure.low()) + " to " + decimal(figure.high()) + ")");
    }

    /** Such as "κ 0.898 on 100 items", or the accuracy where there is no κ. */
    private static String summary(Scorecard scorecard) {
        Figure shown = scorecard.measure(Figure.KAPPA, null).isPresent() ? Figure.KAPPA : Figure.ACCURACY;
        return shown.title() + " "
                + decimal(scorecard.measure(shown, null).orElseThrow().value()) + " on " + size(scorecard);
    }

    /** Such as "100 items, 1 unreadable verdict". */
    public static String size(Scorecard scorecard) {
        return Words.count(scorecard.items(), scorecard.confusion().isOfPairs() ? "pair" : "item")
                + (scorecard.unreadable() == 0 ? "" : ", " + Words.count(scorecard.unreadable(), "unreadable verdict"));
    }

    /** Such as "calibration 2, 2027-01-02, from labels.csv". */
    public static String origin(Calibration calibration) {
        return "calibration " + calibration.number() + ", " + calibration.time().replaceFirst("T.*", "") + ", from "
                + calibration.source();
    }

    /** One line about a calibration, for a list of them. */
    public static String line(Calibration calibration) {
        return origin(calibration) + ": " + summary(calibration.scorecard());
    }

    /** For each judge of a suite, its calibration and its pass rate, corrected where that can be done. */
    static List<String> remarks(Outcome outcome, SuiteResult suite) {
        return outcome.judges().stream()
                .filter(judge -> judge.suite().equals(suite.name()))
                .flatMap(
                        judge -> remarks(judge, suite).stream().map(remark -> "judge " + judge.grader() + " " + remark))
                .distinct()
                .toList();
    }

    private static List<String> remarks(JudgeResult judge, SuiteResult suite) {
        Calibration calibration = judge.calibration().orElse(null);
        if (calibration == null) {
            return List.of("has no calibration against people's labels");
        }
        String basis = "has " + summary(calibration.scorecard())
                + (judge.earlier().isEmpty()
                        ? ""
                        : ", the latest of " + judge.calibrations().size() + " calibrations");
        Correction correction = judge.correction();
        Figures figures = suite.byGrader().get(judge.grader());
        if (correction == null
                || figures == null
                || calibration.scorecard().confusion().isOfPairs()) {
            return List.of(basis);
        } else if (correction.rate() == null) {
            return List.of(basis, "has no corrected rate, as " + correction.refusal());
        }
        return List.of(
                basis,
                "passed "
                        + ResultPhrases.percent(
                                figures.metric("pass_rate").orElseThrow().value()) + "%, corrected for its errors "
                        + ResultPhrases.rate(correction.rate()));
    }

    private static String decimal(double figure) {
        return BigDecimal.valueOf(figure < 1 ? Math.min(figure, 0.999) : figure)
                .setScale(3, RoundingMode.HALF_UP)
                .toPlainString()
                .replace('-', '−');
    }
}
