package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.PromptedModel;
import io.trialgate.store.ReplyCache;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model as a target: it asks, carries out the tool calls in the reply, and asks again until there are none. Thread-safe. */
public final class ModelLoop {
    static final String CACHED = "cached";
    public static final String REVISION = "model_revision";

    private final LoadedEval eval;
    private final PromptedModel model;
    private final RetryingCaller caller;
    private final @Nullable ReplyCache cache;

    private record Turn(Model.Reply reply, boolean cached) {}

    ModelLoop(LoadedEval eval, PromptedModel model, RetryingCaller caller, @Nullable ReplyCache cache) {
        this.eval = eval;
        this.model = model;
        this.caller = caller;
        this.cache = cache;
    }

    Response run(PendingTrial work, LiveAttempt attempt) throws Failure, InterruptedException {
        EvidenceCollector collector = attempt.collector();
        collector.beginAttempt(attempt.timeLeft());
        ToolDispatcher dispatcher = collector.dispatcher().orElse(null);
        List<Value> opening = model.opening(work.testCase().task());
        List<Value> said = new ArrayList<>();
        List<Usage> usages = new ArrayList<>();
        boolean allCached = true;
        for (int turns = 0; turns < model.maxTurns(); turns++) {
            Turn turn = ask(
                    work,
                    attempt,
                    new Model.Request(
                            Stream.concat(opening.stream(), said.stream()).toList(),
                            eval.loadedTools().offered(),
                            null));
            Model.Reply reply = turn.reply;
            allCached &= turn.cached;
            collector.charge(
                    new Effort(Effort.UNTIMED, 0, false, eval.target().pricing().of(reply.usage()), Spend.NONE));
            collector.note(notes(reply, allCached));
            said.add(reply.message());
            Optional.ofNullable(reply.usage()).ifPresent(usages::add);
            List<Value> calls = reply.message().get("tool_calls").items();
            if (reply.finish() == Model.Finish.CUT_OFF && (reply.text().isBlank() || !calls.isEmpty())) {
                if (dispatcher != null) {
                    dispatcher.declineCutOff(
                            calls.stream().map(ModelLoop::asked).toList());
                }
                throw Failure.target("the reply was cut off, by a token limit or a content filter, before any answer");
            } else if (dispatcher == null || calls.isEmpty()) {
                Response response = response(opening, said, reply);
                return usages.size() <= turns
                        ? response
                        : response.withUsage(usages.stream().reduce(Usage::plus).orElseThrow());
            }
            for (Value call : calls) {
                said.add(answer(call, dispatcher, attempt));
            }
            collector.requireSound();
        }
        throw Failure.target("it was still calling tools after the limit of " + Words.count(model.maxTurns(), "turn")
                + " (max_turns)");
    }

    /** The trial's clock runs while a tool does. */
    private static Value answer(Value call, ToolDispatcher dispatcher, LiveAttempt attempt)
            throws InterruptedException {
        attempt.begin(null, () -> {});
        try {
            ToolCall asked = asked(call);
            ToolResult result = dispatcher.call(asked.name(), asked.arguments());
            return Value.object()
                    .put("role", "tool")
                    .put("tool_call_id", call.get("id"))
                    .put("content", result.text())
                    .build();
        } finally {
            attempt.end();
        }
    }

    private static ToolCall asked(Value call) {
        return new ToolCall(call.at("/function/name").text(), call.at("/function/arguments"), Value.MISSING, false);
    }

    private Turn ask(PendingTrial work, LiveAttempt attempt, Model.Request request)
            throws Failure, InterruptedException {
        ReplyCache usable = work.mayBeCached() ? cache : null;
        ReplyCache.Key key = work.cacheKey(eval.target().description(), request);
        try {
            ReplyCache.Entry hit = usable == null ? null : usable.get(key).orElse(null);
            if (hit != null) {
                attempt.took(hit.latencyMillis());
                return new Turn(hit.reply(), true);
            }
            long before = attempt.latencyMillis();
            Model.Reply reply = caller.call(attempt, () -> {}, () -> complete(request));
            if (usable != null && !eval.redactor().findsSecretIn(ReplyCache.textOf(key, reply))) {
                usable.put(key, new ReplyCache.Entry(reply, attempt.latencyMillis() - before));
            }
            return new Turn(reply, false);
        } catch (UncheckedIOException | InvalidInputException e) {
            throw Failure.fatal("the cache failed: " + e.getMessage());
        }
    }

    /** An adapter's bug is not the model's fault. */
    private Model.Reply complete(Model.Request request) throws Failure, InterruptedException {
        try {
            return requireNonNull(model.model().complete(request), "the model returned null");
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw Failure.environment("the model's adapter threw " + e).withoutRetry();
        }
    }

    private Response response(List<Value> opening, List<Value> said, Model.Reply last) throws Failure {
        try {
            return model.response(opening, said, last.text());
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
    }

    private static Value notes(Model.Reply reply, boolean cached) {
        return Value.object()
                .put(REVISION, requireNonNullElse(reply.revision(), "unknown"))
                .put("finish", reply.finish() == Model.Finish.COMPLETE ? null : Words.of(reply.finish()))
                .put("reasoning", reply.reasoning().isEmpty() ? null : reply.reasoning())
                .put(CACHED, cached ? Value.TRUE : Value.MISSING)
                .build();
    }
}
