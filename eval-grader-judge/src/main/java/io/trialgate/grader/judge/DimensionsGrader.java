package io.trialgate.grader.judge;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The judge scores several qualities in one call, and each must reach its own minimum. */
final class DimensionsGrader implements JudgeGrader {
    private static final String TASK = RubricGrader.PARTS
            + " Score each dimension of the rubric on its own, with a whole number from %s, the worst, to %s, the best.";

    private final Scale scale;
    private final List<Dimension> dimensions;
    private final boolean needsKey;
    private final JudgePrompt prompt;

    DimensionsGrader(Options options) {
        if (options.flag("negate", false)) {
            options.problem("negate", "dimensions cannot be negated; word each rubric so that a high score is good");
        }
        scale = Scale.read(options);
        dimensions = Dimension.readAll(options, scale);
        needsKey = JudgeMaterial.namesKey(options);
        String rubric = Rubrics.optional(options)
                + dimensions.stream()
                        .map(each -> "\n\n## " + each.name() + "\n\n" + each.rubric())
                        .collect(joining());
        String form = dimensions.stream()
                .map(each -> "\"" + each.name() + "\": {\"reason\": <a sentence or two>, \"score\": <a whole number>}")
                .collect(joining(", ", "{", "}"));
        ReplySchema scored = ReplySchema.reasoned("score", scale.scores());
        prompt = new JudgePrompt(
                options,
                TASK.formatted(scale.worst(), scale.best()),
                rubric.strip(),
                form,
                new ReplySchema.Struct(dimensions.stream()
                        .map(each -> Map.entry(each.name(), scored))
                        .toList()));
    }

    @Override
    public JudgePrompt prompt() {
        return prompt;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        Value answer = prompt.ask(
                trial,
                JudgeMaterial.forRubric(trial, needsKey),
                given -> dimensions.stream().allMatch(each -> each.isMetIn(given)));
        Map<String, Grade> grades = new LinkedHashMap<>();
        List<String> shortfalls = new ArrayList<>();
        double total = 0;
        for (Dimension dimension : dimensions) {
            Value scored = answer.get(dimension.name());
            int score = dimension.scoreIn(answer);
            boolean enough = dimension.isMetIn(answer);
            String reason = score + " of " + scale.best() + (enough ? "" : ", below " + dimension.min()) + ": "
                    + JudgePrompt.reason(scored);
            double share = scale.share(score);
            grades.put(dimension.name(), enough ? Grade.pass(share).withReason(reason) : Grade.fail(share, reason));
            if (!enough) {
                shortfalls.add(dimension.name() + " is " + reason);
            }
            total += score;
        }
        double mean = scale.share(total / dimensions.size());
        return (shortfalls.isEmpty() ? Grade.pass(mean) : Grade.fail(mean, String.join("; ", shortfalls)))
                .withDimensions(grades);
    }

    @Override
    public List<String> dimensions() {
        return dimensions.stream().map(Dimension::name).toList();
    }
}
