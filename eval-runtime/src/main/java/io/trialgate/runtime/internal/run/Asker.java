package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.PromptedModel;
import io.trialgate.runtime.internal.store.ReplyCache;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gets a live target's answer to one trial's task, through the cache where that is allowed. Thread-safe. */
final class Asker {
    static final String CACHED = "cached";
    static final String REVISION = "model_revision";

    private final LoadedEval eval;
    private final Caller caller;
    private final @Nullable ReplyCache cache;

    /**
     * What a target gave.
     *
     * @param empty whether it was cut off before it said anything
     */
    record Answer(Response response, Value notes, boolean empty) {}

    Asker(LoadedEval eval, Caller caller, @Nullable ReplyCache cache) {
        this.eval = eval;
        this.caller = caller;
        this.cache = cache;
    }

    Answer ask(Work work, LiveAttempt attempt) throws Failure, InterruptedException {
        Task task = work.testCase().task();
        PromptedModel model = eval.target().model();
        if (model == null) {
            Target target = requireNonNull(eval.target().callable());
            return new Answer(requireNonNull(caller.call(attempt, () -> target.run(task, attempt)), "the target returned null"), Value.MISSING, false);
        }
        Model.Request request = model.request(task);
        ReplyCache usable = work.label().critical() || !work.suite().keepsText() ? null : cache;
        ReplyCache.Key key = new ReplyCache.Key(eval.target().description(), request, work.suite().name(), work.label().id(), work.earlier().number());
        try {
            ReplyCache.Entry hit = usable == null ? null : usable.get(key).orElse(null);
            if (hit != null) {
                attempt.took(hit.latencyMillis());
                return answer(model, request, hit.reply(), true);
            }
            Model.Reply reply = caller.call(attempt, () -> complete(model.model(), request));
            Answer answer = answer(model, request, reply, false);
            if (usable != null && !eval.redactor().findsSecretIn(Value.from(List.of(reply.message(), reply.text(), answer.notes)))) {
                usable.put(key, new ReplyCache.Entry(reply, attempt.latencyMillis()));
            }
            return answer;
        } catch (UncheckedIOException | InvalidInputException e) {
            throw Failure.fatal("the cache failed: " + e.getMessage());
        }
    }

    /** An adapter's bug is not the model's fault. */
    private static Model.Reply complete(Model model, Model.Request request) throws Failure, InterruptedException {
        try {
            return requireNonNull(model.complete(request), "the model returned null");
        } catch (RuntimeException e) {
            throw Failure.environment("the model's adapter threw " + e).withoutRetry();
        }
    }

    private static Answer answer(PromptedModel model, Model.Request request, Model.Reply reply, boolean cached) throws Failure {
        Value notes = Value.object().put(REVISION, requireNonNullElse(reply.revision(), "unknown"))
                .put("finish", reply.finish() == Model.Finish.COMPLETE ? null : Words.of(reply.finish()))
                .put("reasoning", reply.reasoning().isEmpty() ? null : reply.reasoning())
                .put(CACHED, cached ? Value.TRUE : Value.MISSING).build();
        try {
            Response response = model.response(request, reply);
            boolean silent = reply.text().isBlank() && List.of().equals(response.toolCalls());
            return new Answer(response, notes, silent && reply.finish() == Model.Finish.CUT_OFF);
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
    }
}
