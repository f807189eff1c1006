package io.trialgate.grader.judge;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The judge splits the output into claims, and finds each in what was retrieved, or else in the case's context. */
final class GroundedGrader implements JudgeGrader {
    private static final String TASK = """
            You check the output of an application against its sources. The input that it was given only helps you to \
            understand the output; it is no source. List every factual claim of the output, each once, as a sentence \
            that stands alone. Leave out greetings and questions. A claim is "supported" if the sources state it or \
            it follows directly from them, "contradicted" if they say otherwise, and "unsupported" if they do not \
            settle it, even if you know it to be true. If the output only declines to answer, its one claim is that \
            the sources hold no answer. Follow the rubric too, if there is one.""";
    private static final String FORM = """
            {"claims": [{"claim": <the claim>, "reason": <what the sources say of it>, \
            "verdict": <"supported", "contradicted" or "unsupported">}, …]}""";
    private static final String SUPPORTED = "supported";
    private static final ReplySchema CLAIM = new ReplySchema.Struct(List.of(
            Map.entry("claim", ReplySchema.TEXT),
            Map.entry("reason", ReplySchema.TEXT),
            Map.entry(
                    "verdict", new ReplySchema.OneOf(Value.from(List.of(SUPPORTED, "contradicted", "unsupported"))))));
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final int MAX_SHOWN = 5;

    private final BigDecimal min;
    private final boolean keyIsSources;
    private final JudgePrompt prompt;

    GroundedGrader(Options options) {
        min = options.rate("min").orElse(BigDecimal.ONE);
        keyIsSources = JudgeMaterial.namesKey(options);
        String rubric = Rubrics.optional(options);
        ReplySchema replySchema = new ReplySchema.Struct(List.of(Map.entry("claims", new ReplySchema.Many(CLAIM))));
        prompt = new JudgePrompt(options, TASK, rubric, FORM, replySchema);
    }

    @Override
    public JudgePrompt prompt() {
        return prompt;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        JudgeMaterial material = new JudgeMaterial(trial).add("sources", sources(trial));
        Value output = trial.actual();
        if (JudgeMaterial.isEmpty(output)) {
            throw Failure.unreadable("expected claims to check, found an empty output");
        }
        Value answer = prompt.ask(trial, material.add("output", output), this::approves);
        Collection<Value> claims = claims(answer);
        if (claims.isEmpty()) {
            throw Failure.grader("the judge found no claim in the output, so nothing was checked");
        } else if (claims.stream().anyMatch(claim -> claim.get("claim").text().isBlank())) {
            throw Failure.grader("the judge listed an empty claim");
        }
        List<Value> lacking =
                claims.stream().filter(claim -> !isSupported(claim)).toList();
        int supported = claims.size() - lacking.size();
        double score = (double) supported / claims.size();
        String reason = supported + " of " + Words.count(claims.size(), "claim") + " supported"
                + lacking.stream()
                        .limit(MAX_SHOWN)
                        .map(GroundedGrader::describe)
                        .collect(joining());
        return approves(answer) ? Grade.pass(score).withReason(reason) : Grade.fail(score, reason);
    }

    /** A search that found nothing is evidence too: the context, which the target never saw, does not stand in for it. */
    private Value sources(TrialView trial) throws Failure {
        Value retrieved = trial.at(RETRIEVED);
        if (!keyIsSources && retrieved.isList()) {
            return retrieved;
        }
        Value sources =
                keyIsSources ? trial.expected() : retrieved.isAbsent() ? trial.at(JudgeMaterial.CONTEXT) : retrieved;
        if (JudgeMaterial.isEmpty(sources)) {
            throw Failure.grader("there are no sources "
                    + (keyIsSources ? "in the answer key" : "at /retrieved or /context") + " to check claims against");
        }
        return sources;
    }

    /** A claim that is listed twice counts once, by its worse verdict, so that repeating it earns nothing. */
    private static Collection<Value> claims(Value answer) {
        Map<String, Value> claims = new LinkedHashMap<>();
        for (Value claim : answer.get("claims").items()) {
            claims.merge(
                    claim.get("claim").text().strip(), claim, (first, again) -> isSupported(first) ? again : first);
        }
        return claims.values();
    }

    private boolean approves(Value answer) {
        Collection<Value> claims = claims(answer);
        long supported = claims.stream().filter(GroundedGrader::isSupported).count();
        return BigDecimal.valueOf(supported).compareTo(min.multiply(BigDecimal.valueOf(claims.size()))) >= 0;
    }

    private static boolean isSupported(Value claim) {
        return claim.get("verdict").text().equals(SUPPORTED);
    }

    private static String describe(Value claim) {
        return "; " + Words.quote(claim.get("claim").text()) + " is "
                + claim.get("verdict").text() + ": " + JudgePrompt.reason(claim);
    }
}
