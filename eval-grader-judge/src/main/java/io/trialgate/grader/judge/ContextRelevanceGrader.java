package io.trialgate.grader.judge;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import io.trialgate.support.json.EmbeddedJson;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The judge says of each retrieved passage whether it helps to answer the input. It does not see the output. */
final class ContextRelevanceGrader implements JudgeGrader {
    private static final Pointer RETRIEVED = Pointer.parse("/retrieved");
    private static final String TASK = """
            You judge the passages that a search found for an input. In a conversation, that is the user's last \
            message, read in the light of the earlier ones. The passages are numbered from 1. Judge each of them once, \
            in order, and by itself. A passage is "relevant" if it states something that helps to answer the input, and \
            "irrelevant" if it does not, even if it is on the same subject or shares words with it. A name or an id \
            with no content is irrelevant. Follow the rubric too, if there is one.""";
    private static final String FORM = """
            {"passages": [{"number": <the passage's number>, "reason": <a sentence>, \
            "verdict": <"relevant" or "irrelevant">}, …]}""";
    private static final String RELEVANT = "relevant";
    private static final ReplySchema PASSAGE = new ReplySchema.Struct(List.of(
            Map.entry("number", new ReplySchema.Whole()),
            Map.entry("reason", ReplySchema.TEXT),
            Map.entry("verdict", new ReplySchema.OneOf(Value.from(List.of(RELEVANT, "irrelevant"))))));
    private static final int MAX_PASSAGES = 100;
    private static final int MAX_SHOWN = 5;

    private final BigDecimal min;
    private final int cutOff;
    private final boolean gradesRetrieved;
    private final JudgePrompt prompt;

    ContextRelevanceGrader(Options options) {
        Relevance.refuseCommonKeys(options, "a search that found nothing useful");
        min = options.rate("min").orElse(BigDecimal.ONE);
        cutOff = options.integer("k", 1, MAX_PASSAGES).orElse(Integer.MAX_VALUE);
        gradesRetrieved = options.description().get("actual").isMissing();
        ReplySchema replySchema = new ReplySchema.Struct(List.of(Map.entry("passages", new ReplySchema.Many(PASSAGE))));
        prompt = new JudgePrompt(options, TASK, Rubrics.optional(options), FORM, replySchema);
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
        List<Value> passages = passages(trial);
        for (int i = 0; i < passages.size(); i++) {
            material.add("passage-" + (i + 1), passages.get(i));
        }
        Value answer = prompt.ask(trial, material, reply -> approves(reply, passages));
        List<Value> verdicts = answer.get("passages").items();
        Set<Value> judged = verdicts.stream().map(each -> each.get("number")).collect(Collectors.toSet());
        if (verdicts.size() != passages.size()
                || !IntStream.rangeClosed(1, passages.size()).allMatch(number -> judged.contains(Value.of(number)))) {
            throw Failure.grader(
                    "the judge did not give one verdict for each of " + Words.count(passages.size(), "passage"));
        }
        long relevant = countRelevant(answer, passages);
        double score = (double) relevant / passages.size();
        String reason = relevant + " of " + Words.count(passages.size(), "passage") + " relevant"
                + verdicts.stream()
                        .filter(each -> !isRelevant(each))
                        .limit(MAX_SHOWN)
                        .map(each -> "; passage " + each.get("number") + " is not: " + JudgePrompt.reason(each))
                        .collect(joining());
        return approves(answer, passages) ? Grade.pass(score).withReason(reason) : Grade.fail(score, reason);
    }

    private List<Value> passages(TrialView trial) throws Failure {
        if (gradesRetrieved && trial.at(RETRIEVED).isAbsent()) {
            throw Failure.grader(
                    "the target reported nothing at /retrieved; a search that found nothing is an empty list");
        }
        Value actual = trial.actual();
        Value found = EmbeddedJson.in(actual).orElse(actual);
        // Several passages that were judged as one would all count as relevant if any of them is.
        if (!found.fields().isEmpty() || found.items().stream().anyMatch(Value::isList)) {
            throw Failure.grader(
                    "expected a list of passages, found " + (found.isObject() ? "an object" : "a list of lists")
                            + "; point the grader's 'actual' to the passages, as in /retrieved/documents or /retrieved/0");
        }
        List<Value> passages = found.oneOrMany().stream().limit(cutOff).toList();
        if (passages.stream().allMatch(JudgeMaterial::isEmpty)) {
            throw Failure.unreadable("expected relevant passages, but nothing was retrieved");
        } else if (passages.size() > MAX_PASSAGES) {
            throw Failure.grader("a judge is shown at most " + MAX_PASSAGES + " passages, and there are "
                    + Words.number(passages.size()) + "; give the grader a 'k'");
        }
        return passages;
    }

    private boolean approves(Value answer, List<Value> passages) {
        long relevant = countRelevant(answer, passages);
        return relevant > 0
                && BigDecimal.valueOf(relevant).compareTo(min.multiply(BigDecimal.valueOf(passages.size()))) >= 0;
    }

    /** An empty passage and a repeat earn nothing, whatever the judge says. */
    private static long countRelevant(Value answer, List<Value> passages) {
        Value numbered = Value.list(passages);
        return answer.get("passages").items().stream()
                .filter(ContextRelevanceGrader::isRelevant)
                .map(each -> numbered.get(each.get("number").number().intValue() - 1))
                .filter(passage -> !JudgeMaterial.isEmpty(passage))
                .distinct()
                .count();
    }

    private static boolean isRelevant(Value passage) {
        return passage.get("verdict").text().equals(RELEVANT);
    }
}
