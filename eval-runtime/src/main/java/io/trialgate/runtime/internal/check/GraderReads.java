package io.trialgate.runtime.internal.check;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.health.Control;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.runtime.internal.check.ControlGrade.Verdict;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Follows one grader through one control, to tell a real failure from one for want of what the control never had. */
final class GraderReads implements GradingContext {

    private static final Set<String> NEVER_GIVEN = Set.of("details", "retrieved");

    private final JudgeLine line;
    private final List<Pointer> looks = new ArrayList<>();
    private String lastEvidence = "";
    private boolean wantedBaseline;

    GraderReads(JudgeLine line) {
        this.line = line;
    }

    @Override
    public void looked(Pointer at) {
        if (!at.steps().isEmpty()) {
            looks.add(at);
            String part = at.steps().get(0);
            lastEvidence = CasePart.at(at).isPresent() ? lastEvidence : part;
        }
    }

    @Override
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        return line.ask(judge, request);
    }

    @Override
    public Value baselineOutput() throws Failure {
        wantedBaseline = true;
        return GradingContext.super.baselineOutput();
    }

    ControlGrade mark(String name, ConfiguredGrader grader, Grade grade, Control control, boolean hasEnvironment) {
        // A program is handed the whole trial, so what it reads says nothing of what it needs.
        boolean lacking = isProgram(grader) ? hasEnvironment && control.calls() == null : lacks(control);
        Verdict verdict;
        if (grade.passed()) {
            verdict = Verdict.PASS;
        } else if (grade.verdict() == Grade.Verdict.PENDING) {
            verdict = Verdict.NEEDS_PERSON;
        } else if (lacking) {
            verdict = Verdict.NEEDS_EVIDENCE;
        } else if (grade.isResolved()) {
            verdict = Verdict.FAIL;
        } else {
            verdict = lastEvidence.isEmpty() ? Verdict.UNUSABLE_KEY : Verdict.ERROR;
        }
        return new ControlGrade(name, grader.isRequired(), verdict, grade.reason(), looks);
    }

    static boolean isProgram(ConfiguredGrader grader) {
        return !grader.isDeterministic() && grader.judgeDigest().isEmpty();
    }

    private boolean lacks(Control control) {
        return wantedBaseline
                || NEVER_GIVEN.contains(lastEvidence)
                || looks.stream().anyMatch(look -> switch (look.steps().get(0)) {
                    case "output" -> control.output().isMissing();
                    case "tool_calls", "state" -> control.calls() == null;
                    case "messages" -> control.output().isMissing() || control.calls() == null;
                    default -> false;
                });
    }
}
