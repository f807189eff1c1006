package io.trialgate.grader.judge;

import io.trialgate.domain.value.Spec;

/** The options of {@link Judges#answerRelevance}. */
public final class AnswerRelevanceSpec extends JudgeSpec<AnswerRelevanceSpec> {
    AnswerRelevanceSpec(Spec keys) {
        super(keys, AnswerRelevanceSpec::new);
    }
}
