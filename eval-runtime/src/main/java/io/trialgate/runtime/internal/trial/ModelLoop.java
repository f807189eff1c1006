package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Finish;
import io.trialgate.domain.ModelDetails;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Task;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.LoadedModel;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RetryingCaller;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedTarget;
import io.trialgate.runtime.internal.load.PromptedModel;
import io.trialgate.support.transcript.Transcript;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    public Target.Session open(PendingTrial trial, TrialTimer timer) {
        return new ModelSession(trial, timer);
    }

    /** A model has no side effects of its own, so {@link ModelCalls} sends a request again and the attempt goes on. */
    @Override
    public Response withRetries(TrialTimer timer, RetryingCaller.Request<Response> attempt)
            throws Failure, InterruptedException {
        return attempt.send();
    }

    /** One attempt's conversation as the model is sent it, with each of its replies untouched. */
    private final class ModelSession implements Target.Session {
        private final PendingTrial trial;
        private final TrialTimer timer;
        private final EvidenceCollector collector;
        private final @Nullable ToolDispatcher dispatcher;
        private final List<Message> history = new ArrayList<>();
        private int replies;
        private int cachedReplies;

        ModelSession(PendingTrial trial, TrialTimer timer) {
            this.trial = trial;
            this.timer = timer;
            this.collector = timer.collector();
            this.dispatcher = collector.dispatcher().orElse(null);
        }

        @Override
        public Response reply(Task task) throws Failure, InterruptedException {
            if (history.isEmpty()) {
                history.addAll(model.template().opening(task));
            }
            List<Message> asked = model.template().turn(task);
            history.addAll(asked);
            List<Message> said = new ArrayList<>();
            List<Usage> usages = new ArrayList<>();
            FirstTokenTimer wait = new FirstTokenTimer(timer);
            for (int step = 1; step <= model.maxTurns(); step++) {
                Duration asking = timer.elapsed();
                ModelCalls.Answer answer = ask(said);
                Model.Reply reply = answer.reply();
                wait.add(asking, reply);
                said.add(reply.message());
                Optional.ofNullable(reply.usage()).ifPresent(usages::add);
                requireUsable(reply);
                boolean answered = dispatcher == null || reply.toolCalls().isEmpty();
                if (answered || callTools(answer, said)) {
                    Response response = response(
                                    asked, said, answered ? reply.text() : Transcript.lastAssistantText(said))
                            .withFirstToken(wait.time());
                    if (answered) {
                        // Only now, since no resume could cure an unreadable reply in the cache.
                        models.cache(answer);
                    }
                    history.addAll(said);
                    return usages.size() < step
                            ? response
                            : response.withUsage(
                                    usages.stream().reduce(Usage::plus).orElseThrow());
                }
            }
            throw Failure.target("it was still calling tools after the limit of "
                    + Words.count(model.maxTurns(), "turn") + " (max_turns)"
                    + (model.maxTurns() == 1
                            ? "; to grade the first reply's calls without carrying them out, give the target 'call_tools: false'"
                            : ""));
        }

        private ModelCalls.Answer ask(List<Message> said) throws Failure, InterruptedException {
            Model.Request request = new Model.Request(
                    Stream.concat(history.stream(), said.stream()).toList(),
                    eval.loadedTools().offeredIn(trial.testCase()),
                    null);
            Runnable endModelCall = timer.beginModelCall();
            ModelCalls.Answer answer;
            try {
                answer = models.call(loaded, request, trial.callContext(), timer);
            } finally {
                endModelCall.run();
            }
            Model.Reply reply = answer.reply();
            replies++;
            if (answer.cached()) {
                cachedReplies++;
                timer.addElapsed(answer.latencyMillis());
            }
            collector.spent().addReply(new Effort(Effort.UNTIMED, 0, false, answer.spend(), Spend.NONE));
            collector.setModelDetails(new ModelDetails(
                    answer.revision(),
                    reply.finish(),
                    reply.reasoning(),
                    cachedReplies == replies,
                    cachedReplies > 0 && cachedReplies < replies));
            collector.expect(reply.message());
            return answer;
        }

        private void requireUsable(Model.Reply reply) throws Failure, InterruptedException {
            if (reply.finish() == Finish.CUT_OFF
                    && (reply.text().isBlank() || !reply.toolCalls().isEmpty())) {
                Failure cutOff = Failure.target(
                        "the reply was cut off, by a token limit or a content filter, before any answer, or it only thought");
                List<ToolCall> calls =
                        reply.toolCalls().stream().map(ModelLoop::toToolCall).toList();
                if (dispatcher == null) {
                    throw cutOff.withToolCalls(calls);
                }
                dispatcher.declineCutOff(calls);
                throw cutOff;
            }
        }

        /** Carries out a reply's calls and adds their results. Returns true if one of them ended the conversation. */
        private boolean callTools(ModelCalls.Answer answer, List<Message> said) throws Failure, InterruptedException {
            ToolDispatcher tools = requireNonNull(dispatcher);
            models.cache(answer);
            for (Part.ToolCall call : answer.reply().toolCalls()) {
                said.add(executeToolCall(call, tools, timer));
            }
            collector.throwIfFailed();
            return eval.loadedTools().anyEndsConversation(tools.calls());
        }
    }

    /** The trial's clock runs while a tool does. */
    private static Message executeToolCall(Part.ToolCall call, ToolDispatcher dispatcher, TrialTimer timer)
            throws InterruptedException {
        timer.begin(null, () -> {});
        try {
            ToolResult result = dispatcher.call(call.name(), call.arguments());
            return Message.of(
                    Role.TOOL, new Part.ToolResult(call.id(), call.name(), Value.of(result.text()), result.failed()));
        } finally {
            timer.end();
        }
    }

    private static ToolCall toToolCall(Part.ToolCall call) {
        return new ToolCall(call.name(), call.arguments(), Value.MISSING, false);
    }

    /** The template's opening is left out of the transcript: the manifest has it, and its examples are not the target's words. */
    private static Response response(List<Message> asked, List<Message> said, String answer) throws Failure {
        try {
            Transcript transcript = Transcript.read(Message.toValue(said), null);
            return Response.of(answer)
                    .withTranscript(
                            Stream.concat(asked.stream(), transcript.messages().stream())
                                    .toList(),
                            transcript.toolCalls());
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the model's reply cannot be read: " + e.getMessage());
        }
    }
}
