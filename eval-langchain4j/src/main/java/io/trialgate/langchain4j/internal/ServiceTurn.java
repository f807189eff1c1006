package io.trialgate.langchain4j.internal;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.support.failure.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What an application's AI services did to answer one message. They report to it from any thread. */
final class ServiceTurn {
    private static final ThreadLocal<@Nullable ServiceTurn> CURRENT = new ThreadLocal<>();
    private static final Set<ServiceTurn> OPEN = ConcurrentHashMap.newKeySet();

    private final ServiceSession session;
    private final ToolLog tools = new ToolLog();
    private final List<Optional<Usage>> usages = new CopyOnWriteArrayList<>();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private volatile @Nullable Throwable modelError;
    private volatile @Nullable Failure retrieverOutage;
    private volatile boolean ended;
    private @Nullable List<Value> sources;

    private ServiceTurn(ServiceSession session) {
        this.session = session;
    }

    static ServiceTurn open(ServiceSession session) {
        ServiceTurn turn = new ServiceTurn(session);
        OPEN.add(turn);
        return turn;
    }

    /** A service with tools was called on a thread that is no trial's. Any open turn may be behind it. */
    static void startedElsewhere(Class<?> service) {
        for (ServiceTurn turn : OPEN) {
            turn.failure.compareAndSet(
                    null,
                    Failure.fatal("the AI service " + service.getSimpleName() + " has tools and was called on a thread "
                            + "that is no trial's, so its calls are real and unrecorded; call it on the thread that "
                            + "calls the target, and let no other test call it meanwhile"));
        }
    }

    static @Nullable ServiceTurn current() {
        return CURRENT.get();
    }

    /** Returns the turn that was current on this thread, for the caller to put back. */
    static @Nullable ServiceTurn makeCurrent(@Nullable ServiceTurn turn) {
        ServiceTurn outer = CURRENT.get();
        CURRENT.set(turn);
        return outer;
    }

    /** LangChain4j swallows what a listener throws, so a failure here stops the service at its first request. */
    void started(ToolService ownTools, @Nullable ChatMemory memory) {
        try {
            session.started(ownTools, memory);
        } catch (Failure e) {
            failure.compareAndSet(null, e);
        }
    }

    void provided(ToolProviderResult result) {
        try {
            session.provided(result.tools().keySet());
        } catch (Failure e) {
            throw stop(e);
        }
    }

    synchronized void retrieved(List<dev.langchain4j.rag.content.Content> contents) {

        List<Value> all = sources == null ? new ArrayList<>() : sources;
        contents.forEach(content -> all.add(Sources.of(content)));
        sources = all;
    }

    void sending(ChatRequest request) {
        stopIfOver();
        try {
            session.sending(request);
        } catch (Failure e) {
            throw stop(e);
        }
        // The results of a tool provider's tools are seen only here, at the end of the next request.
        List<ChatMessage> messages = request.messages();
        int start = messages.size();
        while (start > 0 && messages.get(start - 1) instanceof ToolExecutionResultMessage) {
            start--;
        }
        for (ChatMessage message : messages.subList(start, messages.size())) {
            ToolExecutionResultMessage result = (ToolExecutionResultMessage) message;
            tools.answered(result.id(), result.toolName(), result.text(), !Boolean.TRUE.equals(result.isError()));
        }
        unanswered.incrementAndGet();
    }

    /** Throws for a reply that is not whole, before the service can run its calls or return its text. */
    void received(ChatResponse response) {
        unanswered.decrementAndGet();
        modelError = null;
        usages.add(ChatReplies.usage(response.tokenUsage()));
        tools.asked(response.aiMessage().toolExecutionRequests());

        try {
            if (ChatReplies.read(response, 0).finish() != Finish.COMPLETE) {
                throw Failure.target("its model's reply was cut off, by a token limit or a content filter");
            }
        } catch (Failure e) {
            throw stop(e);
        }
    }

    void modelFailed(Throwable error) {
        unanswered.decrementAndGet();
        modelError = error;
    }

    /** An application may answer an outage of its retriever with an apology, or go on without, and neither must be graded. */
    void callFailed(Throwable error) {
        if (modelError == null) {
            Failures.ofApplication(error).ifPresent(outage -> retrieverOutage = outage);
        }
    }

    /** Where the eval serves tools, the application's own is never run. */
    ToolExecutionResult callTool(ToolExecutor own, ToolExecutionRequest request, InvocationContext context) {
        stopIfOver();
        Attempt attempt = session.attempt();
        // A tool may run on an executor's thread, and call another service from there.
        ServiceTurn outer = makeCurrent(this);
        try {
            ToolExecutionResult result = attempt.tools().isEmpty()
                    ? own.executeWithContext(request, context)
                    : RecordedCall.make(attempt, request, context);
            tools.answered(request.id(), request.name(), result.resultText(), !result.isError());
            return result;
        } catch (RuntimeException e) {
            tools.answered(request.id(), request.name(), e.getMessage(), false);
            throw e;
        } finally {
            var unused = makeCurrent(outer);
        }
    }

    /** Allows no more requests or calls. */
    void close() {
        ended = true;
        OPEN.remove(this);
    }

    /** Whatever spoiled the turn, even if the application caught it. */
    Optional<Failure> cause() {
        return Optional.ofNullable(failure.get())
                .or(() -> Optional.ofNullable(modelError).flatMap(Failures::outageOfModel))
                .or(() -> Optional.ofNullable(retrieverOutage));
    }

    List<ToolCall> calls() {
        return tools.calls();
    }

    /** The output with the turn's tool calls, sources and usage. The usage is known only if every reply stated its own. */
    synchronized Response respond(Response output) throws Failure {
        Optional<Failure> cause = cause();
        if (cause.isPresent()) {
            throw cause.get();
        } else if (unanswered.get() > 0) {
            throw Failure.environment("the application answered before its model's reply was seen; return its "
                            + "TokenStream, or wait for the end of it")
                    .withoutRetry();
        }
        Response response = output.withTranscript(tools.messages(), tools.calls());
        if (sources != null && response.retrieved().isMissing()) {
            response = response.withRetrieved(sources);
        }
        return usages.contains(Optional.<Usage>empty())
                ? response
                : response.withUsage(usages.stream().flatMap(Optional::stream).reduce(Usage.of(0, 0), Usage::plus));
    }

    private void stopIfOver() {
        if (ended || failure.get() != null) {
            throw new IllegalStateException("the trial has ended", failure.get());
        }
    }

    private RuntimeException stop(Failure cause) {
        failure.compareAndSet(null, cause);
        return new IllegalStateException(cause.getMessage(), cause);
    }
}
