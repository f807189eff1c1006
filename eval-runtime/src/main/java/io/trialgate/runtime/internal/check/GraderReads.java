package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.check.ControlGrade.Verdict;
import io.trialgate.runtime.internal.trial.JudgeSession;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Notes what each grader reads of one control, to tell a real failure from one that is due to evidence that the control lacks. */
final class GraderReads extends JudgeSession {
    private static final Set<String> NEVER_GIVEN = Set.of("details", "retrieved");

    private final Map<String, Reads> byGrader = new HashMap<>();
    private Reads current = new Reads();

    private static final class Reads {
        final List<Pointer> places = new ArrayList<>();
        /** The last part of the evidence that was read; empty if only the case was. */
        String lastEvidence = "";

        boolean wantedBaseline;
    }

    GraderReads(ModelCalls models) {
        super(models, ModelCalls.CallContext.NONE, failure -> {});
    }

    @Override
    public void onGraderStart(String grader) {
        current = new Reads();
        byGrader.put(grader, current);
    }

    @Override
    public void onRead(Pointer at) {
        if (!at.steps().isEmpty()) {
            current.places.add(at);
            current.lastEvidence = CasePart.at(at).isPresent()
                    ? current.lastEvidence
                    : at.steps().get(0);
        }
    }

    @Override
    public Value baselineOutput() throws Failure {
        current.wantedBaseline = true;
        return super.baselineOutput();
    }

    /** What a grade means, given what its grader read. */
    ControlGrade explain(NamedGrade named, ConfiguredGrader grader, Control control, boolean hasEnvironment) {
        Grade grade = named.grade();
        Reads reads = requireNonNull(byGrader.get(named.grader()));
        // A program is handed the whole trial, so what it reads says nothing of what it needs.
        boolean missing =
                grader.isProgram() ? hasEnvironment && control.calls() == null : readsWhatIsMissing(reads, control);
        Verdict verdict;
        if (grade.passed()) {
            verdict = Verdict.PASS;
        } else if (grade.verdict() == Grade.Verdict.SKIPPED) {
            verdict = Verdict.NEEDS_JUDGE;
        } else if (grade.verdict() == Grade.Verdict.PENDING) {
            verdict = Verdict.NEEDS_PERSON;
        } else if (missing) {
            verdict = Verdict.NEEDS_EVIDENCE;
        } else if (grade.isResolved()) {
            verdict = Verdict.FAIL;
        } else {
            verdict = reads.lastEvidence.isEmpty() ? Verdict.UNUSABLE_KEY : Verdict.ERROR;
        }
        return new ControlGrade(named.grader(), named.required(), verdict, grade.reason(), reads.places);
    }

    private static boolean readsWhatIsMissing(Reads reads, Control control) {
        return reads.wantedBaseline
                || NEVER_GIVEN.contains(reads.lastEvidence)
                || reads.places.stream().anyMatch(place -> switch (place.steps().get(0)) {
                    case "output" -> control.output().isMissing();
                    case "tool_calls", "state" -> control.calls() == null;
                    case "messages" -> control.output().isMissing() || control.calls() == null;
                    default -> false;
                });
    }
}
