package io.trialgate.pages;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Confusion;
import io.trialgate.ports.RunView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A judge on the page, once however many suites have it.
 *
 * @param command how to calibrate it
 */
record JudgeCard(
        String name, String digest, @Nullable Calibration calibration, List<Calibration> earlier, String command) {
    private static final int SHADES = 3;

    static List<JudgeCard> of(RunView run) {
        return run.outcome().judges().stream()
                .map(judge -> new JudgeCard(
                        judge.grader(),
                        judge.calibration().isEmpty() ? "" : judge.digest().substring(0, 8),
                        judge.calibration().orElse(null),
                        judge.earlier(),
                        Advice.steps(run).calibrate(judge.grader())))
                .distinct()
                .limit(RunOverview.MAX_PARTS)
                .toList();
    }

    /** A cell's classes: whether it is an agreement, and how much of its row it holds. */
    static String shade(Confusion confusion, Answer label, Answer verdict) {
        long count = confusion.count(label, verdict);
        String tone = label == verdict ? "pass" : verdict == Answer.UNREADABLE ? "open" : "fail";
        return count == 0
                ? "none"
                : tone + " shade-" + (int) Math.ceil((double) SHADES * count / confusion.labelled(label));
    }
}
