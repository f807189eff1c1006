package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Grade;
import io.trialgate.domain.internal.health.Control;
import io.trialgate.support.grading.ConfiguredGrader;

/** What a real trial has and one control lacks, which may be all that a grader failed it for. */
record ControlGaps(Control control, GradedReply reply, boolean endingKnown, boolean hasEnvironment) {
    /** A program or a judge is handed the whole conversation, so what it reads says little of what it needs. */
    boolean mayMislead(ConfiguredGrader grader, Grade grade) {
        return (grader.isProgram() && hasEnvironment && control.calls() == null)
                || (!grader.isDeterministic() && !reply.alone() && grade.isResolved());
    }

    /** Whether this part of a trial, such as {@code output}, is incomplete for the grader of this name. */
    boolean lacks(String part, String grader) {
        return switch (part) {
            case "output" -> control.output().isMissing();
            case "state" -> control.calls() == null;
            // A control does not say in which turn each of its calls is made.
            case "tool_calls" ->
                control.calls() == null || (!reply.alone() && !control.steps().isEmpty() && gradesOneTurn(grader));
            case "replies" -> control.output().isMissing() || !reply.alone();
            case "messages" -> control.output().isMissing() || control.calls() == null || !reply.alone();
            case "ending" -> !endingKnown;
            default -> false;
        };
    }

    private boolean gradesOneTurn(String grader) {
        return reply.graders().entries().stream()
                .anyMatch(entry -> entry.name().equals(grader) && entry.turn().isPresent());
    }
}
