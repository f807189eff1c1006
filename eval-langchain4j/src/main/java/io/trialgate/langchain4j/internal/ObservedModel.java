package io.trialgate.langchain4j.internal;

import com.google.common.reflect.Reflection;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Shows the current turn what an AI service sends to its model and gets back. It is a proxy, because newer versions of
 * LangChain4j add methods to the models and their handlers, and all of those must reach the application's own.
 */
record ObservedModel(Object model) implements InvocationHandler {
    static <M> M wrap(Class<M> type, M model) {
        return Reflection.newProxy(type, new ObservedModel(model));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        ServiceTurn turn = ServiceTurn.current();
        if (turn == null || arguments == null || !(arguments[0] instanceof ChatRequest request)) {
            return call(model, method, arguments);
        }
        turn.sending(request);
        int last = arguments.length - 1;
        if (arguments[last] instanceof StreamingChatResponseHandler handler) {
            arguments[last] = Reflection.newProxy(StreamingChatResponseHandler.class, new Handler(handler, turn));
        }
        Object result;
        try {
            result = call(model, method, arguments);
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
    private record Handler(StreamingChatResponseHandler handler, ServiceTurn turn) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
            Object first = arguments == null ? null : arguments[0];
            ServiceTurn outer = ServiceTurn.makeCurrent(turn);
            try {
                if (first instanceof Throwable error) {
                    turn.modelFailed(error);
                } else if (first instanceof ChatResponse response) {
                    return complete(response);
                }
                return call(handler, method, arguments);
            } finally {
                var unused = ServiceTurn.makeCurrent(outer);
            }
        }

        /** Not every provider passes on what a handler throws, and the turn would then wait until its time is up. */
        private @Nullable Object complete(ChatResponse response) {
            try {
                turn.received(response);
                handler.onCompleteResponse(response);
            } catch (RuntimeException e) {
                handler.onError(e);
            }
            return null;
        }
    }

    private static @Nullable Object call(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
