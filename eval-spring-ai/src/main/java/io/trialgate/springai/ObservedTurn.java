package io.trialgate.springai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Response;
import io.trialgate.domain.Usage;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.springai.internal.SpringAiExceptions;
import io.trialgate.support.failure.Failures;
import io.trialgate.support.http.HttpReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;

/** What an application's chat clients do while it answers one task. Thread-safe. */
final class ObservedTurn {
    private static final String CONTEXT_KEY = "trialgate_turn";
    private static final ThreadLocal<@Nullable ObservedTurn> CURRENT = new ThreadLocal<>();

    private final Attempt attempt;
    private final boolean mayMissRequests;
    private final TurnTools tools;
    private final Documents documents = new Documents();
    private final List<ReplyReader> replies = new ArrayList<>();
    private final Set<String> conversationIds = ConcurrentHashMap.newKeySet();
    private @Nullable Throwable lastModelError;
    private @Nullable Failure advisorOutage;
    private @Nullable Failure failure;

    /** Ends a thread's work for a turn. */
    interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    ObservedTurn(Attempt attempt, boolean toolsAreServed, boolean mayMissRequests) {
        this.mayMissRequests = mayMissRequests;
        this.attempt = attempt;
        this.tools = new TurnTools(attempt, toolsAreServed);
    }

    static Optional<ObservedTurn> ofThisThread() {
        return Optional.ofNullable(CURRENT.get());
    }

    static Optional<ObservedTurn> of(ChatClientRequest request) {
        return Optional.ofNullable((ObservedTurn) request.context().get(CONTEXT_KEY))
                .or(ObservedTurn::ofThisThread);
    }

    /** Makes this thread's requests this turn's. */
    Scope enter() {
        ObservedTurn outer = CURRENT.get();
        CURRENT.set(this);
        return outer == null ? CURRENT::remove : () -> CURRENT.set(outer);
    }

    TurnTools tools() {
        return tools;
    }

    /** Gives a request this attempt's conversation id and tools. */
    ChatClientRequest prepare(ChatClientRequest request) {
        String conversationId = conversationId(request.context().get(ChatMemory.CONVERSATION_ID));
        conversationIds.add(conversationId);
        return request.mutate()
                .prompt(tools.replaceIn(request.prompt(), this))
                .context(CONTEXT_KEY, this)
                .context(ChatMemory.CONVERSATION_ID, conversationId)
                .build();
    }

    /** The application's own ids stay distinct. The result is a UUID, as the JDBC repository holds no longer id. */
    private String conversationId(@Nullable Object own) {
        if (own == null) {
            return attempt.session();
        }
        return own.toString().contains(attempt.session())
                ? own.toString()
                : UUID.nameUUIDFromBytes((attempt.session() + own).getBytes(UTF_8))
                        .toString();
    }

    /** Notes a request that is about to reach the model, or throws if it has a tool or a memory that it must not. */
    synchronized void addModelCall(ChatClientRequest request, ChatModel model, ReplyReader reply) {
        tools.check(request.prompt().getOptions(), model).ifPresent(this::abort);
        Object id = request.context().get(ChatMemory.CONVERSATION_ID);
        if (id != null && conversationIds.stream().noneMatch(id.toString()::contains)) {
            abort(Failure.fatal(
                    "an advisor of the application replaces the conversation id, so trials would share a chat"
                            + " memory; have it keep an id that the request already has"));
        }
        documents.addFrom(request.context());
        replies.add(reply);
        lastModelError = null;
    }

    /** Throws if the model called a tool that it was not offered, which Spring AI may look up among the real beans. */
    void checkToolCalls(ChatClientRequest request, ChatClientResponse reply) {
        tools.checkCalls(request.prompt().getOptions(), reply.chatResponse()).ifPresent(this::abort);
    }

    /** Throws if a tool that Spring AI found among the application's beans must not run. */
    void checkToolBean(String name) {
        tools.checkBean(name).ifPresent(this::abort);
    }

    synchronized void addModelError(Throwable error) {
        lastModelError = error;
    }

    /** Notes what a request threw. An outage that was not the model's, such as a retriever's, counts even if the application goes on without. */
    synchronized void addRequestError(Throwable error) {
        if (lastModelError == null) {
            Failures.ofApplication(error)
                    .filter(cause -> cause.kind().isOutage())
                    .ifPresent(outage -> advisorOutage = outage);
        }
    }

    /** Notes a response or a chunk as the application gets it. */
    void addAnswer(ChatClientResponse answer) {
        documents.addFrom(answer.context());
        ChatResponse response = answer.chatResponse();
        if (response != null && response.hasFinishReasons(Set.of("toolCallLimitExceeded"))) {
            fail(Failure.target("it was still calling tools at Spring AI's limit"));
        } else if (response != null && response.hasToolCalls()) {
            tools.checkCallsLeftToApplication().ifPresent(this::abort);
        }
    }

    /** Ends the request. The failure stands even if the application catches the exception. */
    private void abort(Failure cause) {
        fail(cause);
        throw new IllegalStateException(cause.getMessage());
    }

    synchronized void fail(Failure cause) {
        failure = failure == null ? cause : failure;
    }

    /** What to add to the cause if time runs out. */
    synchronized String explainWait() {
        return lastModelError == null
                        && !replies.isEmpty()
                        && replies.get(replies.size() - 1).isEmpty()
                ? "it was waiting for the model, perhaps for Spring AI's own retries"
                : "it was not waiting for the model to begin a reply";
    }

    /** What to add to the cause if the application throws, since a reply that it cannot read is stored nowhere else. */
    synchronized String quoteLastReply() {
        String said = replies.isEmpty() ? "" : replies.get(replies.size() - 1).text();
        return said.isBlank() ? "" : "; the model's last reply was: " + HttpReply.excerpt(said);
    }

    /** Throws if the application had no whole reply to work with, whatever it then made of that. */
    synchronized void requireWholeReply(String output) throws Failure {
        Optional<Failure> known = Optional.ofNullable(failure)
                .or(() -> Optional.ofNullable(lastModelError).flatMap(SpringAiExceptions::outageOfModel))
                .or(() -> Optional.ofNullable(advisorOutage));
        if (known.isPresent()) {
            throw known.get();
        } else if (replies.isEmpty() && mayMissRequests && tools.areServed()) {
            throw Failure.fatal("the application holds a ChatModel and used none of its ChatClients, so its own tools"
                    + " may have acted for real; have it ask through a ChatClient that it keeps in a field");
        }
        for (int i = 0; i < replies.size(); i++) {
            // An earlier reply matters only if it is passed on. It may have been tried again, or be one token by
            // design.
            boolean matters = (i == replies.size() - 1 && lastModelError == null)
                    || replies.get(i).isTheEndOf(output);
            if (matters && replies.get(i).reply(0).finish() == Finish.CUT_OFF) {
                throw Failure.target("the model's reply was cut off, by a token limit or a content filter");
            }
        }
    }

    /** Adds what was observed, where the application did not state it. Totals that may be incomplete stay unknown. */
    synchronized Response complete(Response given) {
        Response response = given.retrieved().isMissing() ? given.withRetrieved(documents.toValue()) : given;
        if (mayMissRequests) {
            return response;
        }
        List<Usage> usages = replies.stream()
                .map(ReplyReader::usage)
                .filter(Objects::nonNull)
                .toList();
        if (given.usage() == null && usages.size() == replies.size()) {
            response = response.withUsage(usages.stream().reduce(Usage::plus).orElse(Usage.of(0, 0)));
        }
        return given.toolCalls() == null && tools.areAllRecorded() ? response.withToolCalls(tools.calls()) : response;
    }
}
