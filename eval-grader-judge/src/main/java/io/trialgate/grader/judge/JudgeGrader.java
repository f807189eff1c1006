package io.trialgate.grader.judge;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Task;
import io.trialgate.ports.Grader;
import java.util.Set;

/** A grader that asks a judge model, and never shows it a case's metadata. */
interface JudgeGrader extends Grader {
    JudgePrompt prompt();

    @Override
    default boolean acceptsAttachments() {
        return prompt().acceptsAttachments();
    }

    @Override
    default void check(Task task) {
        prompt().check(task);
    }

    @Override
    default Set<CasePart> reads() {
        return Set.of(CasePart.INPUT, CasePart.EXPECTED, CasePart.CONTEXT);
    }

    @Override
    default boolean isDeterministic() {
        return false;
    }
}
