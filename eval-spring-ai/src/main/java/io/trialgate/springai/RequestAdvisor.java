package io.trialgate.springai;

import io.trialgate.ports.Failure;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.core.PriorityOrdered;
import reactor.core.publisher.Flux;

/** A client's first advisor. It ties each request to the turn that made it, and does nothing while no trial is running. */
final class RequestAdvisor implements CallAdvisor, StreamAdvisor, PriorityOrdered {
    private static final String UNKNOWN_THREAD =
            "the application's ChatClient was used on a thread that is no trial's, "
                    + "where its memory and its tools cannot be kept apart; give the application a synchronous executor, and "
                    + "nothing else to do during a run";

    private final Set<ObservedTurn> running = ConcurrentHashMap.newKeySet();
    private final Set<ObservedTurn> runningInContext;

    RequestAdvisor() {
        this(ConcurrentHashMap.newKeySet());
    }

    /** The advisors of one Spring context share a set, as a turn may also use clients that its service does not hold. */
    RequestAdvisor(Set<ObservedTurn> runningInContext) {
        this.runningInContext = runningInContext;
    }

    void begin(ObservedTurn turn) {
        running.add(turn);
        runningInContext.add(turn);
    }

    void end(ObservedTurn turn) {
        running.remove(turn);
        runningInContext.remove(turn);
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        Optional<ObservedTurn> turn = ObservedTurn.ofThisThread();
        if (turn.isEmpty()) {
            return chain.nextCall(outsideATurn(request));
        }
        try {
            ChatClientResponse response = chain.nextCall(turn.get().prepare(request));
            turn.get().addAnswer(response);
            return response;
        } catch (RuntimeException e) {
            turn.get().addRequestError(e);
            throw e;
        }
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.deferContextual(context -> context.<ObservedTurn>getOrEmpty(ObservedTurn.class)
                .or(ObservedTurn::ofThisThread)
                .map(turn -> chain.nextStream(turn.prepare(request))
                        .doOnNext(turn::addAnswer)
                        .doOnError(turn::addRequestError))
                .orElseGet(() -> chain.nextStream(outsideATurn(request))));
    }

    /** Any running turn may have made it, so none of them can be graded, and it must not reach the real tools. */
    private ChatClientRequest outsideATurn(ChatClientRequest request) {
        Set<ObservedTurn> suspects =
                PromptOptions.tools(request.prompt().getOptions()).isEmpty() ? running : runningInContext;
        suspects.forEach(turn -> turn.fail(Failure.fatal(UNKNOWN_THREAD)));
        if (suspects.stream().anyMatch(turn -> turn.tools().areServed())) {
            throw new IllegalStateException(UNKNOWN_THREAD);
        }
        return request;
    }

    @Override
    public String getName() {
        return "trialgate-request";
    }

    /** Being {@link PriorityOrdered}, it also precedes the application's advisors of this order. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
