package io.trialgate.grader.judge;

import io.trialgate.domain.value.Pointer;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;

/** What the two graders of relevance share. Both compare something with the question, and with no answer key. */
final class Relevance {
    private static final Pointer INPUT = Pointer.parse("/input");

    private Relevance() {}

    /** Refuses an answer key and {@code negate}. {@code worst} names the bad result that negating would pass. */
    static void refuseCommonKeys(Options options, String worst) {
        if (options.flag("negate", false)) {
            options.problem(
                    "negate",
                    "relevance cannot be negated, since " + worst + " would then pass; use a 'rubric' grader");
        }
        if (JudgeMaterial.namesKey(options)) {
            options.problem(
                    options.has("value") ? "value" : "expected",
                    "relevance is judged against the input, and takes no answer key");
        }
    }

    /** Material that starts with the question. Attachments can stand for it only if the judge is shown them. */
    static JudgeMaterial question(TrialView trial, JudgePrompt prompt) throws Failure {
        if (trial.earlierMessages().isEmpty()
                && (trial.attachments().isEmpty() || !prompt.showsAttachments())
                && JudgeMaterial.isEmpty(trial.at(INPUT))) {
            throw Failure.grader("the case has no input to judge relevance by");
        }
        return new JudgeMaterial(trial);
    }
}
