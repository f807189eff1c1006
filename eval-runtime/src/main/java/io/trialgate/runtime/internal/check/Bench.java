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
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.PairGrader;
import io.trialgate.ports.Subject;
import io.trialgate.runtime.internal.load.Toolbox;
import io.trialgate.runtime.internal.trial.Rehearsal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plays controls for one case and has them graded. It reports each kind of fault once. */
final class Bench {
    private final Checkup checkup;
    private final Specimen specimen;
    private final JudgeLine line;
    private final Map<String, NamedGrader> graders;
    private final Set<Check> reported = EnumSet.noneOf(Check.class);

    Bench(Checkup checkup, Specimen specimen, JudgeLine line) {
        this.checkup = checkup;
        this.specimen = specimen;
        this.line = line;
        this.graders = specimen.panel().graders();
    }

    Specimen specimen() {
        return specimen;
    }

    Toolbox toolbox() {
        return checkup.eval().toolbox();
    }

    Map<String, NamedGrader> graders() {
        return graders;
    }

    boolean asksJudges() {
        return checkup.settings().judges() && !specimen.panel().judges().isEmpty();
    }

    void found(Check check, String detail, String excerpt) {
        if (reported.add(check)) {
            checkup.found(check, specimen.site(), detail, excerpt);
        }
    }

    Rehearsal rehearse(Control control) throws Failure, InterruptedException {
        return Rehearsal.of(toolbox(), specimen.suite(), specimen.testCase(), control);
    }

    /** As in a run, no judge is paid for what has already failed. */
    Showing play(Control control) throws Failure, InterruptedException {
        return play(control, false);
    }

    /** @throws Failure if the environment broke */
    Showing play(Control control, boolean everyJudge) throws Failure, InterruptedException {
        try (Rehearsal rehearsal = rehearse(control)) {
            List<Mark> marks = new ArrayList<>();
            for (Violation violation : rehearsal.violations()) {
                marks.add(
                        new Mark("", true, Mark.Verdict.FAIL, violation.code() + ": " + violation.detail(), List.of()));
            }
            for (Map.Entry<String, NamedGrader> seat : graders.entrySet()) {
                NamedGrader grader = seat.getValue();
                boolean leftOut = grader.judgeDigest().isPresent()
                        && !(asksJudges()
                                && (everyJudge || marks.stream().noneMatch(mark -> mark.required() && mark.failed())));
                marks.add(
                        leftOut
                                ? new Mark(seat.getKey(), grader.isRequired(), Mark.Verdict.NEEDS_JUDGE, "", List.of())
                                : grade(seat.getKey(), grader, control, rehearsal));
            }
            return new Showing(marks, requireNonNull(rehearsal.response().toolCalls()));
        }
    }

    /** Plays it twice, and reports a grader that changes its mind. */
    Showing playTwice(Control control, String what) throws Failure, InterruptedException {
        Showing first = play(control);
        for (Mark again : play(control).marks()) {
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
        Subject subject = new Subject(specimen.testCase(), Response.of(good), FinalState.NONE, line);
        for (Map.Entry<String, NamedGrader> seat : graders.entrySet()) {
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

    private Mark grade(String name, NamedGrader grader, Control control, Rehearsal rehearsal)
            throws InterruptedException {
        Watch watch = new Watch(line);
        Grade grade = grader.grade(new Subject(specimen.testCase(), rehearsal.response(), rehearsal.state(), watch));
        Mark mark = watch.mark(name, grader, grade, control, toolbox().environment() != null);
        if (mark.required() && mark.verdict() == Mark.Verdict.UNUSABLE_KEY) {
            found(Check.UNUSABLE_KEY, name + " cannot use the answer key", mark.reason());
        } else if (mark.required() && mark.verdict() == Mark.Verdict.ERROR) {
            found(Check.GRADER_ERROR, name + " reached no verdict on a control", mark.reason());
        }
        return mark;
    }
}
