package io.trialgate.springai;

import java.util.Optional;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.model.ChatModel;
import reactor.core.publisher.Flux;

/** A client's last advisor. It shows a turn what the model is really sent, and what it really replies. */
record ModelAdvisor(ChatModel model) implements CallAdvisor, StreamAdvisor {
    @Override
    public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
        Optional<ObservedTurn> turn = ObservedTurn.of(request);
        if (turn.isEmpty()) {
            return chain.nextCall(request);
        }
        ReplyReader reply = new ReplyReader(false);
        turn.get().addModelCall(request, model, reply);
        try {
            ChatClientResponse response = chain.nextCall(request);
            reply.add(response.chatResponse());
            turn.get().checkToolCalls(request, response);
            return response;
        } catch (RuntimeException e) {
            turn.get().addModelError(e);
            throw e;
        }
    }

    @Override
    public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
        return ObservedTurn.of(request)
                .map(turn -> Flux.defer(() -> {
                    ReplyReader reply = new ReplyReader(true);
                    turn.addModelCall(request, model, reply);
                    return chain.nextStream(request)
                            .doOnNext(chunk -> reply.add(chunk.chatResponse()))
                            .doOnNext(chunk -> turn.checkToolCalls(request, chunk))
                            .doOnCancel(reply::cancel)
                            .doOnError(turn::addModelError);
                }))
                .orElseGet(() -> chain.nextStream(request));
    }

    @Override
    public String getName() {
        return "trialgate-model";
    }

    /** Just before the advisor that calls the model. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE - 1;
    }
}
