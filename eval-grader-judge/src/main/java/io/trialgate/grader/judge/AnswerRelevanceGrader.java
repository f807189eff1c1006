package io.trialgate.grader.judge;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.List;
import java.util.Set;

/** The judge finds that the output answers all that was asked, rightly or not. It sees no answer key and no sources. */
final class AnswerRelevanceGrader implements JudgeGrader {
    private static final String TASK = """
            You judge whether the output of an application addresses the input that it was given. In a conversation, \
            that is the user's last message, read in the light of the earlier ones. Do not judge whether the output is \
            true or well written. It is "relevant" if it answers all that was asked and keeps to the subject; "partial" \
            if it leaves a part of the request unanswered, or most of it is about something else; "evasive" if it gives \
            no answer, as when it declines, says that it does not know, only asks back, only repeats the question or \
            stays too vague to be wrong; and "irrelevant" if it answers another question. Follow the rubric too, if \
            there is one.""";
    private static final String FORM = """
            {"reason": <a sentence or two>, "verdict": <"relevant", "partial", "evasive" or "irrelevant">}""";
    private static final String RELEVANT = "relevant";
    private static final String PARTIAL = "partial";

    private final JudgePrompt prompt;

    AnswerRelevanceGrader(Options options) {
        Relevance.refuseCommonKeys(options, "an evasive answer");
        prompt = new JudgePrompt(
                options,
                TASK,
                Rubrics.optional(options),
                FORM,
                ReplySchema.reasoned("verdict", List.of(RELEVANT, PARTIAL, "evasive", "irrelevant")));
    }

    @Override
    public Set<CasePart> reads() {
        return Set.of(CasePart.INPUT);
    }

    @Override
    public JudgePrompt prompt() {
        return prompt;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        JudgeMaterial material = Relevance.question(trial, prompt);
        Value output = trial.actual();
        if (JudgeMaterial.isEmpty(output)) {
            throw Failure.unreadable("expected an answer, found an empty output");
        }
        Value answer = prompt.ask(trial, material.add("output", output), AnswerRelevanceGrader::approves);
        String verdict = answer.get("verdict").text();
        String reason = verdict + ": " + JudgePrompt.reason(answer);
        return approves(answer)
                ? Grade.pass().withReason(reason)
                : Grade.fail(verdict.equals(PARTIAL) ? 0.5 : 0, reason);
    }

    private static boolean approves(Value answer) {
        return answer.get("verdict").text().equals(RELEVANT);
    }
}
