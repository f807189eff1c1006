package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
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
import java.util.stream.Collectors;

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
    ControlGrade explain(NamedGrade named, ConfiguredGrader grader, ControlGaps gaps) {
        Grade grade = named.grade();
        Reads reads = requireNonNull(byGrader.get(named.grader()));
        Set<String> parts =
                reads.places.stream().map(place -> place.steps().get(0)).collect(Collectors.toSet());
        boolean missing = gaps.mayMislead(grader, grade)
                || (!grader.isProgram()
                        && (reads.wantedBaseline
                                || NEVER_GIVEN.contains(reads.lastEvidence)
                                || parts.stream().anyMatch(part -> gaps.lacks(part, named.grader()))));
        Verdict verdict;
        if (grade.passed()) {
            // Every real conversation has an ending, so a pass without one shows nothing.
            verdict = !grader.isProgram() && parts.contains("ending") && !gaps.endingKnown()
                    ? Verdict.NEEDS_EVIDENCE
                    : Verdict.PASS;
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
}
