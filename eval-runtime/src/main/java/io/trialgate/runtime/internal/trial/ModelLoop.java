package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Finish;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTarget;
import io.trialgate.runtime.internal.load.PromptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A model as a target: it asks, carries out the tool calls in the reply, and asks again until there are none. Thread-safe. */
final class ModelLoop implements TargetInvoker {
    private final LoadedEval eval;
    private final PromptedModel model;
    private final LoadedModel loaded;
    private final ModelCalls models;

    ModelLoop(LoadedEval eval, ModelCalls models) {
        LoadedTarget target = eval.target();
        this.eval = eval;
        this.model = requireNonNull(target.model());
        this.loaded = new LoadedModel(
                model.model(),
                target.policy(),
                target.pricing(),
                target.description(),
                target.harness(),
                target.lacks());
        this.models = models;
    }

    @Override
    public Response invoke(PendingTrial trial, TrialTimer timer) throws Failure, InterruptedException {
        EvidenceCollector collector = timer.collector();
        collector.beginAttempt(timer.timeLeft());
        ToolDispatcher dispatcher = collector.dispatcher().orElse(null);
        List<Message> promptMessages = model.opening(trial.testCase().task());
        List<Message> messages = new ArrayList<>();
        List<Usage> usages = new ArrayList<>();
        int cachedTurns = 0;
        for (int turns = 0; turns < model.maxTurns(); turns++) {
            ModelCalls.Answer turn = ask(
                    trial,
                    timer,
                    new Model.Request(
                            Stream.concat(promptMessages.stream(), messages.stream())
                                    .toList(),
                            eval.loadedTools().offered(),
                            null));
            Model.Reply reply = turn.reply();
            cachedTurns += turn.cached() ? 1 : 0;
            boolean allCached = cachedTurns > turns;
            collector.addSpend(new Effort(Effort.UNTIMED, 0, false, turn.spend(), Spend.NONE));
            collector.setModelDetails(new ModelDetails(
                    turn.revision(), reply.finish(), reply.reasoning(), allCached, cachedTurns > 0 && !allCached));
            messages.add(reply.message());
            collector.expect(reply.message());
            Optional.ofNullable(reply.usage()).ifPresent(usages::add);
            List<Part.ToolCall> calls = reply.toolCalls();
            if (reply.finish() == Finish.CUT_OFF && (reply.text().isBlank() || !calls.isEmpty())) {
                if (dispatcher != null) {
                    dispatcher.declineCutOff(
                            calls.stream().map(ModelLoop::toToolCall).toList());
                }
                throw Failure.target("the reply was cut off, by a token limit or a content filter, before any answer");
            } else if (dispatcher == null || calls.isEmpty()) {
                Response response = response(promptMessages, messages, reply);
                // Only now, since no resume could cure an unreadable reply in the cache.
                models.cache(turn);
                return usages.size() <= turns
                        ? response
                        : response.withUsage(usages.stream().reduce(Usage::plus).orElseThrow());
            }
            models.cache(turn);
            for (Part.ToolCall call : calls) {
                messages.add(executeToolCall(call, dispatcher, timer));
            }
            collector.throwIfFailed();
        }
        throw Failure.target("it was still calling tools after the limit of " + Words.count(model.maxTurns(), "turn")
                + " (max_turns)");
    }

    /** The trial's clock runs while a tool does. */
    private static Message executeToolCall(Part.ToolCall call, ToolDispatcher dispatcher, TrialTimer timer)
            throws InterruptedException {
        timer.begin(null, () -> {});
        try {
            ToolResult result = dispatcher.call(call.name(), call.arguments());
            return Message.of(Role.TOOL, new Part.ToolResult(call.id(), call.name(), Value.of(result.text()), false));
        } finally {
            timer.end();
        }
    }

    private static ToolCall toToolCall(Part.ToolCall call) {
        return new ToolCall(call.name(), call.arguments(), Value.MISSING, false);
    }

    private ModelCalls.Answer ask(PendingTrial trial, TrialTimer timer, Model.Request request)
            throws Failure, InterruptedException {
        ModelCalls.Answer answer = models.call(loaded, request, trial.callContext(), timer);

        if (answer.cached()) {
            timer.addElapsed(answer.latencyMillis());
        }
        return answer;
    }

    private Response response(List<Message> promptMessages, List<Message> messages, Model.Reply last) throws Failure {
        try {
            return model.response(promptMessages, messages, last.text());
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
    }
}
