package io.trialgate.runtime.internal.trial;

import com.google.common.collect.Lists;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Usage;
import io.trialgate.ports.Embedding;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.runtime.internal.call.LoadedEmbedding;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RequestAlarm;
import io.trialgate.support.grading.GradingContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes the questions that graders ask about one trial to their judges. For one thread. */
public class JudgeSession implements GradingContext {
    private final ModelCalls models;
    private final ModelCalls.CallContext context;
    private final Consumer<Failure> onFailure;
    private final List<ModelCalls.Answer> answers = new ArrayList<>();
    private final List<ModelCalls.Embedded> embedded = new ArrayList<>();

    /** {@code onFailure} hears of every question that got no reply. */
    public JudgeSession(ModelCalls models, ModelCalls.CallContext context, Consumer<Failure> onFailure) {
        this.models = models;
        this.context = context;
        this.onFailure = onFailure;
    }

    /** The reply's usage states its cost at the judge's price, which the grade then carries. */
    @Override
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        ModelCalls.Answer answer;
        try {
            answer = models.call((LoadedModel) judge, request, context, new RequestAlarm());
        } catch (Failure failure) {
            onFailure.accept(failure);
            throw failure;
        }
        answers.add(answer);
        Usage usage = answer.reply().usage();
        return usage == null || answer.spend().unpriced() > 0
                ? answer.reply()
                : answer.reply()
                        .withUsage(new Usage(
                                usage.inputTokens(),
                                usage.cachedInputTokens(),
                                usage.cacheWriteTokens(),
                                usage.outputTokens(),
                                answer.spend().cost(),
                                null));
    }

    @Override
    public List<Embedding> embed(Judge model, List<String> texts, Consumer<Spend> charge)
            throws Failure, InterruptedException {
        try {
            ModelCalls.Embedded answer = models.embed((LoadedEmbedding) model, texts, context, charge);
            embedded.add(answer);
            return answer.vectors().embeddings();
        } catch (Failure failure) {
            onFailure.accept(failure);
            throw failure;
        }
    }

    /** Caches the replies behind these grades, unless one was no verdict, which no resume could then cure. */
    void cacheReplies(List<Grade> grades) {
        if (grades.stream().noneMatch(grade -> grade.verdict() == Grade.Verdict.ERROR)) {
            try {
                for (ModelCalls.Answer answer : answers) {
                    models.cache(answer);
                }
                for (ModelCalls.Embedded answer : embedded) {
                    models.cache(answer);
                }
            } catch (Failure failure) {
                onFailure.accept(failure);
            }
        }
    }

    /** The model that gave each reply. */
    public List<String> revisions() {
        return Stream.concat(
                        answers.stream().map(ModelCalls.Answer::revision),
                        embedded.stream().map(ModelCalls.Embedded::revision))
                .toList();
    }

    /** Caches the replies, and adds the models that gave them to the evidence. */
    public FinishedTrial finish(FinishedTrial graded) {
        if (answers.isEmpty() && embedded.isEmpty()) {
            return graded;
        }
        // A reply on masked evidence may quote the secret.
        if (!graded.evidence().redacted()) {
            cacheReplies(Lists.transform(graded.trial().grades(), NamedGrade::grade));
        }
        Set<String> revisions = new TreeSet<>(graded.evidence().judgeRevisions());
        revisions.addAll(revisions());
        return new FinishedTrial(
                graded.pending(), graded.trial(), graded.evidence().withJudgeRevisions(revisions));
    }
}
