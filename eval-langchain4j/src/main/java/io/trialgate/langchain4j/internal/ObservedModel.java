package io.trialgate.langchain4j.internal;

import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows the current turn what an AI service sends to its model and gets back. */
final class ObservedModel {
    private ObservedModel() {}

    static <M> M wrap(Class<M> type, M model) {
        return Proxies.wrap(type, model, ObservedModel::send);
    }

    private static @Nullable Object send(Proxies.Call call) throws Throwable {
        ServiceTurn turn = ServiceTurn.current();
        Optional<ChatRequest> request = call.argument(ChatRequest.class);
        if (turn == null || request.isEmpty()) {
            return call.proceed();
        }
        turn.sending(request.get());
        call.arguments()
                .replaceAll(argument -> argument instanceof StreamingChatResponseHandler handler
                        ? Proxies.wrap(
                                StreamingChatResponseHandler.class,
                                handler,
                                callback -> callBack(callback, handler, turn))
                        : argument);
        Object result;
        try {
            result = call.proceed();
        } catch (RuntimeException e) {
            turn.modelFailed(e);
            throw e;
        }
        if (result instanceof ChatResponse response) {
            turn.received(response);
        }
        return result;
    }

    /** A stream's callbacks come on the provider's thread, and the tool loop goes on from there. */
    private static @Nullable Object callBack(
            Proxies.Call callback, StreamingChatResponseHandler handler, ServiceTurn turn) throws Throwable {
        ServiceTurn outer = ServiceTurn.makeCurrent(turn);
        Optional<ChatResponse> whole = callback.argument(ChatResponse.class);
        try {
            callback.argument(Throwable.class).ifPresent(turn::modelFailed);
            whole.ifPresent(turn::received);
            return callback.proceed();
        } catch (RuntimeException e) {
            if (whole.isEmpty()) {
                throw e;
            }
            // Not every provider passes on what its last callback throws, and the turn would wait until its time is up.
            handler.onError(e);
            return null;
        } finally {
            var unused = ServiceTurn.makeCurrent(outer);
        }
    }
}
