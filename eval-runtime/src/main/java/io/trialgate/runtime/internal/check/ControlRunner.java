package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.ToolFault;
import io.trialgate.domain.Trial;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.PairGrader;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.trial.ControlTrial;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.TrialContext;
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
    private final GradedReply reply;
    private final ModelCalls models;
    private final Map<String, ConfiguredGrader> graders = new LinkedHashMap<>();
    private final List<ToolFault> faults;
    private final Set<Check> reported;

    ControlRunner(CheckContext context, InspectedCase inspected, ModelCalls models) {
        this(
                context,
                inspected,
                GradedReply.last(inspected),
                models,
                inspected.testCase().setup().faults(),
                EnumSet.noneOf(Check.class));
    }

    private ControlRunner(
            CheckContext context,
            InspectedCase inspected,
            GradedReply reply,
            ModelCalls models,
            List<ToolFault> faults,
            Set<Check> reported) {
        this.faults = faults;
        this.reported = reported;
        this.context = context;
        this.inspected = inspected;
        this.reply = reply;
        this.models = models;
        reply.graders().entries().forEach(entry -> graders.put(entry.name(), entry.grader()));
    }

    /** A reference that defines the wanted state is written for tools that work, so it meets no injected fault. */
    ControlRunner forReference() {
        return inspected.caseGraders().readsReference()
                ? new ControlRunner(context, inspected, reply, models, List.of(), reported)
                : this;
    }

    /** Plays controls in the place of an earlier reply of the same conversation. */
    ControlRunner at(GradedReply earlier) {
        return new ControlRunner(context, inspected, earlier, models, faults, reported);
    }

    GradedReply reply() {
        return reply;
    }

    InspectedCase inspected() {
        return inspected;
    }

    TrialContext trialContext() {
        return context.trialContext();
    }

    LoadedTools loadedTools() {
        return context.eval().loadedTools();
    }

    Map<String, ConfiguredGrader> graders() {
        return graders;
    }

    boolean asksJudges() {
        // An expired case is sent nowhere.
        return context.settings().judges()
                && !reply.graders().judges().isEmpty()
                && !SuiteGovernance.hasExpired(inspected.suite().about(), context.now());
    }

    void found(Check check, String detail, String excerpt) {
        if (reported.add(check)) {
            context.found(check, inspected.subject(), detail, excerpt);
        }
    }

    Observation observe(Control control) throws Failure, InterruptedException {
        return ControlTrial.observe(
                loadedTools(), inspected.suite(), inspected.testCase(), reply.place(), control, faults);
    }

    /** Plays a control. As in a run, no judge is asked once another grader has failed it. */
    ControlResult play(Control control) throws Failure, InterruptedException {
        return play(control, reply.graders());
    }

    /** Asks the judges even about what has already failed, so that each one's own kills are counted. */
    ControlResult gradeWithEveryJudge(Control control) throws Failure, InterruptedException {
        return play(control, asksJudges() ? reply.graders().selectUnskippable(entry -> true) : reply.graders());
    }

    private ControlResult play(Control control, CaseGraders caseGraders) throws Failure, InterruptedException {
        return trialContext().call(() -> observeAndGrade(control, caseGraders));
    }

    private ControlResult observeAndGrade(Control control, CaseGraders caseGraders)
            throws Failure, InterruptedException {
        try (Observation observed = observe(control)) {
            GraderReads reads = new GraderReads(models);
            Trial trial = (asksJudges() ? TrialGrader.ALL : TrialGrader.WITHOUT_JUDGES)
                    .grade(inspected.testCase(), 1, caseGraders, observed, reads);
            ControlGaps gaps = new ControlGaps(
                    control,
                    reply,
                    requireNonNull(observed.evidence().response())
                                    .conversation()
                                    .ending()
                            != null,
                    loadedTools().environment() != null);
            List<ControlGrade> grades = new ArrayList<>();
            trial.violations()
                    .forEach(violation -> grades.add(new ControlGrade(
                            "",
                            true,
                            ControlGrade.Verdict.FAIL,
                            violation.code() + ": " + violation.detail(),
                            List.of())));
            for (NamedGrade each : trial.grades()) {
                ConfiguredGrader grader = graders.get(each.grader());
                // Left out are dimensions, which have no grader of their own, and judges that were skipped after a
                // failure.
                if (grader != null && !(asksJudges() && each.grade().verdict() == Grade.Verdict.SKIPPED)) {
                    grades.add(reportErrors(reads.explain(each, grader, gaps)));
                }
            }
            return new ControlResult(grades, observed.evidence().toolCalls());
        }
    }

    /** Plays a control twice, and reports a grader whose verdicts differ. */
    ControlResult gradeTwice(Control control, String what) throws Failure, InterruptedException {
        ControlResult first = play(control);
        for (ControlGrade again : play(control).grades()) {
            first.grades().stream()
                    .filter(grade -> grade.grader().equals(again.grader()))
                    .filter(grade -> grade.isResolved() && again.isResolved() && grade.passed() != again.passed())
                    .forEach(grade -> found(
                            Check.UNSTABLE_GRADER,
                            grade.grader() + " both passed and failed " + what,
                            (grade.failed() ? grade : again).reason()));
        }
        return first;
    }

    /** Has each judge of pairs compare two outputs in both orders. */
    void compareInBothOrders(Value good, Value poor) throws InterruptedException {
        GraderReads judges = new GraderReads(models);
        for (Map.Entry<String, ConfiguredGrader> entry : graders.entrySet()) {
            if (!entry.getValue().comparesPairs() || good.equals(poor)) {
                continue;
            }
            try {
                PairGrader.Slot leading =
                        TrialGrader.compare(entry.getValue(), reply.asked(), Response.of(good), good, poor, judges);
                PairGrader.Slot following =
                        TrialGrader.compare(entry.getValue(), reply.asked(), Response.of(good), poor, good, judges);
                boolean tied = leading == PairGrader.Slot.TIE || following == PairGrader.Slot.TIE;
                if (tied ? leading != following : leading == following) {
                    found(
                            Check.ORDER_FLIPS,
                            entry.getKey() + " said '" + Words.of(leading) + "' with the good output first, and '"
                                    + Words.of(following) + "' with it second",
                            "");
                }
            } catch (Failure failure) {
                found(Check.GRADER_ERROR, entry.getKey() + " could not compare two outputs", failure.getMessage());
            }
        }
    }

    private ControlGrade reportErrors(ControlGrade grade) {
        String name = grade.grader();
        if (grade.required() && grade.verdict() == ControlGrade.Verdict.UNUSABLE_KEY) {
            found(Check.UNUSABLE_KEY, name + " cannot use the answer key", grade.reason());
        } else if (grade.required() && grade.verdict() == ControlGrade.Verdict.ERROR) {
            found(Check.GRADER_ERROR, name + " reached no verdict on a control", grade.reason());
        }
        return grade;
    }
}
