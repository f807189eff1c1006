package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Violation;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.PairGrader;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.ControlTrial;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plays controls for one case and has them graded. It reports each kind of fault once. */
final class ControlRunner {
    private final CheckContext context;
    private final InspectedCase inspected;
    private final JudgeLine line;
    private final Map<String, ConfiguredGrader> graders;
    private final Set<Check> reported = EnumSet.noneOf(Check.class);

    ControlRunner(CheckContext context, InspectedCase inspected, JudgeLine line) {
        this.context = context;
        this.inspected = inspected;
        this.line = line;
        this.graders = inspected.caseGraders().graders();
    }

    InspectedCase inspected() {
        return inspected;
    }

    LoadedTools loadedTools() {
        return context.eval().loadedTools();
    }

    Map<String, ConfiguredGrader> graders() {
        return graders;
    }

    boolean asksJudges() {
        return context.settings().judges() && !inspected.caseGraders().judges().isEmpty();
    }

    void found(Check check, String detail, String excerpt) {
        if (reported.add(check)) {
            context.found(check, inspected.site(), detail, excerpt);
        }
    }

    ControlTrial rehearse(Control control) throws Failure, InterruptedException {
        return ControlTrial.of(loadedTools(), inspected.suite(), inspected.testCase(), control);
    }

    /** As in a run, no judge is paid for what has already failed. */
    ControlResult play(Control control) throws Failure, InterruptedException {
        return play(control, false);
    }

    /** @throws Failure if the environment broke */
    ControlResult play(Control control, boolean everyJudge) throws Failure, InterruptedException {
        try (ControlTrial rehearsal = rehearse(control)) {
            List<ControlGrade> marks = new ArrayList<>();
            for (Violation violation : rehearsal.violations()) {
                marks.add(new ControlGrade(
                        "", true, ControlGrade.Verdict.FAIL, violation.code() + ": " + violation.detail(), List.of()));
            }
            for (Map.Entry<String, ConfiguredGrader> seat : graders.entrySet()) {
                ConfiguredGrader grader = seat.getValue();
                boolean leftOut = grader.judgeDigest().isPresent()
                        && !(asksJudges()
                                && (everyJudge || marks.stream().noneMatch(mark -> mark.required() && mark.failed())));
                marks.add(
                        leftOut
                                ? new ControlGrade(
                                        seat.getKey(),
                                        grader.isRequired(),
                                        ControlGrade.Verdict.NEEDS_JUDGE,
                                        "",
                                        List.of())
                                : grade(seat.getKey(), grader, control, rehearsal));
            }
            return new ControlResult(marks, requireNonNull(rehearsal.response().toolCalls()));
        }
    }

    /** Plays it twice, and reports a grader that changes its mind. */
    ControlResult playTwice(Control control, String what) throws Failure, InterruptedException {
        ControlResult first = play(control);
        for (ControlGrade again : play(control).marks()) {
            first.marks().stream()
                    .filter(mark -> mark.grader().equals(again.grader()))
                    .filter(mark -> mark.isResolved() && again.isResolved() && mark.passed() != again.passed())
                    .forEach(mark -> found(
                            Check.UNSTABLE_GRADER,
                            mark.grader() + " both passed and failed " + what,
                            (mark.failed() ? mark : again).reason()));
        }
        return first;
    }

    /** Has each judge of pairs compare two outputs in both orders. */
    void swap(Value good, Value poor) throws InterruptedException {
        GradingInput subject = new GradingInput(inspected.testCase(), Response.of(good), FinalState.NONE, line);
        for (Map.Entry<String, ConfiguredGrader> seat : graders.entrySet()) {
            if (!seat.getValue().comparesPairs() || good.equals(poor)) {
                continue;
            }
            try {
                PairGrader.Slot leading = seat.getValue().compare(subject, good, poor);
                PairGrader.Slot following = seat.getValue().compare(subject, poor, good);
                boolean tied = leading == PairGrader.Slot.TIE || following == PairGrader.Slot.TIE;
                if (tied ? leading != following : leading == following) {
                    found(
                            Check.ORDER_FLIPS,
                            seat.getKey() + " said '" + Words.of(leading) + "' with the good output first, and '"
                                    + Words.of(following) + "' with it second",
                            "");
                }
            } catch (Failure failure) {
                found(Check.GRADER_ERROR, seat.getKey() + " could not compare two outputs", failure.getMessage());
            }
        }
    }

    private ControlGrade grade(String name, ConfiguredGrader grader, Control control, ControlTrial rehearsal)
            throws InterruptedException {
        GraderReads watch = new GraderReads(line);
        Grade grade =
                grader.grade(new GradingInput(inspected.testCase(), rehearsal.response(), rehearsal.state(), watch));
        ControlGrade mark =
                watch.mark(name, grader, grade, control, loadedTools().environment() != null);
        if (mark.required() && mark.verdict() == ControlGrade.Verdict.UNUSABLE_KEY) {
            found(Check.UNUSABLE_KEY, name + " cannot use the answer key", mark.reason());
        } else if (mark.required() && mark.verdict() == ControlGrade.Verdict.ERROR) {
            found(Check.GRADER_ERROR, name + " reached no verdict on a control", mark.reason());
        }
        return mark;
    }
}
