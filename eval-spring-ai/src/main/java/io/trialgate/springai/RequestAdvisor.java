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
import reactor.core.publisher.Flux;

/** A client's first advisor. It ties each request to the turn that made it, and does nothing while no trial is running. */
final class RequestAdvisor implements CallAdvisor, StreamAdvisor {
    private static final String UNKNOWN_THREAD =
            "the application's ChatClient was used on a thread that is no trial's, "
                    + "where its memory and its tools cannot be kept apart; give the application a synchronous executor, and "
                    + "nothing else to do during a run";

    private final Set<ObservedTurn> running = ConcurrentHashMap.newKeySet();

    void begin(ObservedTurn turn) {
        running.add(turn);
    }

    void end(ObservedTurn turn) {
        running.remove(turn);
    }

    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        Optional<ObservedTurn> turn = ObservedTurn.ofThisThread();
        if (turn.isEmpty()) {
            return chain.nextCall(outsideATurn(request));
        }
        ChatClientResponse response = chain.nextCall(turn.get().prepare(request));
        turn.get().addAnswer(response);
        return response;
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return Flux.deferContextual(context -> context.<ObservedTurn>getOrEmpty(ObservedTurn.class)
                .or(ObservedTurn::ofThisThread)
                .map(turn -> chain.nextStream(turn.prepare(request)).doOnNext(turn::addAnswer))
                .orElseGet(() -> chain.nextStream(outsideATurn(request))));
    }

    /** Any running turn may have made it, so none of them can be graded, and it must not reach the real tools. */
    private ChatClientRequest outsideATurn(ChatClientRequest request) {
        running.forEach(turn -> turn.fail(Failure.fatal(UNKNOWN_THREAD)));
        if (running.stream().anyMatch(turn -> turn.tools().areServed())) {
            throw new IllegalStateException(UNKNOWN_THREAD);
        }
        return request;
    }

    @Override
    public String getName() {
        return "trialgate-request";
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
