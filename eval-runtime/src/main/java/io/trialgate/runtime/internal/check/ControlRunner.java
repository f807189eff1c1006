package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Trial;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.PairGrader;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.ControlTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plays controls for one case and has them graded. It reports each kind of fault once. */
final class ControlRunner {
    private final CheckContext context;
    private final InspectedCase inspected;
    private final ModelCalls models;
    private final Map<String, ConfiguredGrader> graders = new LinkedHashMap<>();
    private final Set<Check> reported = EnumSet.noneOf(Check.class);

    ControlRunner(CheckContext context, InspectedCase inspected, ModelCalls models) {
        this.context = context;
        this.inspected = inspected;
        this.models = models;
        inspected.caseGraders().entries().forEach(entry -> graders.put(entry.name(), entry.grader()));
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

    Observation observe(Control control) throws Failure, InterruptedException {
        return ControlTrial.observe(loadedTools(), inspected.suite(), inspected.testCase(), control);
    }

    /** As in a run, no judge is paid for what has already failed. */
    ControlResult play(Control control) throws Failure, InterruptedException {
        return play(control, inspected.caseGraders());
    }

    /** Asks the judges even about what has already failed, so that each one's own kills are counted. */
    ControlResult playToEveryJudge(Control control) throws Failure, InterruptedException {
        return play(
                control, asksJudges() ? inspected.caseGraders().alwaysAsking(entry -> true) : inspected.caseGraders());
    }

    private ControlResult play(Control control, CaseGraders caseGraders) throws Failure, InterruptedException {
        try (Observation observed = observe(control)) {
            GraderReads reads = new GraderReads(models);
            Trial trial = (asksJudges() ? TrialGrader.ALL : TrialGrader.WITHOUT_JUDGES)
                    .grade(inspected.testCase(), 1, caseGraders, observed, reads);
            List<ControlGrade> marks = new ArrayList<>();
            trial.violations()
                    .forEach(violation -> marks.add(new ControlGrade(
                            "",
                            true,
                            ControlGrade.Verdict.FAIL,
                            violation.code() + ": " + violation.detail(),
                            List.of())));
            for (NamedGrade each : trial.grades()) {
                ConfiguredGrader grader = graders.get(each.grader());
                // A dimension has no grader of its own, and a judge that was spared after a failure has no say.
                if (grader != null && !(asksJudges() && each.grade().verdict() == Grade.Verdict.SKIPPED)) {
                    marks.add(reported(
                            reads.explain(each, grader, control, loadedTools().environment() != null)));
                }
            }
            return new ControlResult(marks, observed.evidence().toolCalls());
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
        GraderReads judges = new GraderReads(models);
        for (Map.Entry<String, ConfiguredGrader> seat : graders.entrySet()) {
            if (!seat.getValue().comparesPairs() || good.equals(poor)) {
                continue;
            }
            try {
                PairGrader.Slot leading = TrialGrader.compare(
                        seat.getValue(), inspected.testCase(), Response.of(good), good, poor, judges);
                PairGrader.Slot following = TrialGrader.compare(
                        seat.getValue(), inspected.testCase(), Response.of(good), poor, good, judges);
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

    private ControlGrade reported(ControlGrade mark) {
        String name = mark.grader();
        if (mark.required() && mark.verdict() == ControlGrade.Verdict.UNUSABLE_KEY) {
            found(Check.UNUSABLE_KEY, name + " cannot use the answer key", mark.reason());
        } else if (mark.required() && mark.verdict() == ControlGrade.Verdict.ERROR) {
            found(Check.GRADER_ERROR, name + " reached no verdict on a control", mark.reason());
        }
        return mark;
    }
}
