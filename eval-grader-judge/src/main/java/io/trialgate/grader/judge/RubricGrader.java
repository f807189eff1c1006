package io.trialgate.grader.judge;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.List;

/** The judge finds that the output meets a rubric. */
final class RubricGrader implements JudgeGrader {
    static final String PARTS = """
            You judge the output of an application. You are shown the input that it was given and its output, and \
            sometimes context and a reference answer. Judge only the output, and only by the rubric. Length and a \
            confident tone earn nothing by themselves.""";
    private static final String TASK =
            PARTS + " The verdict is \"pass\" if the output meets all of the rubric, and \"fail\" if it does not.";
    private static final String FORM = "{\"reason\": <a sentence or two>, \"verdict\": <\"pass\" or \"fail\">}";

    private final boolean needsKey;
    private final JudgePrompt prompt;

    RubricGrader(Options options) {
        if (options.has("scale")) {
            options.problem("scale", "'scale' needs 'dimensions'; without them a rubric is passed or failed");
        }
        String rubric = Rubrics.required(options);
        needsKey = JudgeMaterial.namesKey(options);
        prompt = new JudgePrompt(options, TASK, rubric, FORM, ReplySchema.reasoned("verdict", List.of("pass", "fail")));
    }

    @Override
    public JudgePrompt prompt() {
        return prompt;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        Value answer = prompt.ask(trial, JudgeMaterial.forRubric(trial, needsKey), RubricGrader::approves);
        String reason = JudgePrompt.reason(answer);
        return approves(answer) ? Grade.pass().withReason(reason) : Grade.fail(reason);
    }

    private static boolean approves(Value answer) {
        return answer.get("verdict").text().equals("pass");
    }
}
