package io.trialgate.langchain4j.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import io.trialgate.support.http.FirstToken;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Waits for the end of a stream, and times its first token from the moment that it is made. */
final class StreamedReply implements StreamingChatResponseHandler {
    private final FirstToken firstToken = new FirstToken();
    private final StringBuilder text = new StringBuilder();
    private final CompletableFuture<ChatResponse> response = new CompletableFuture<>();

    @Override
    public synchronized void onPartialResponse(String piece) {
        firstToken.add(piece);
        text.append(piece);
    }

    /** A stream that nobody waits for any more is cancelled, so that it costs no further tokens. */
    @Override
    public void onPartialResponse(PartialResponse piece, PartialResponseContext context) {
        if (response.isCancelled()) {
            context.streamingHandle().cancel();
        }
        onPartialResponse(piece.text());
    }

    @Override
    public void onCompleteResponse(ChatResponse whole) {
        response.complete(whole);
    }

    @Override
    public void onError(Throwable error) {
        response.completeExceptionally(error);
    }

    /** Throws what ended the stream, as the cause of an unchecked exception if it is checked. */
    ChatResponse await() throws InterruptedException {
        try {
            return response.get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        } finally {
            response.cancel(false);
        }
    }

    /** All that a reader was shown, including what came before any tool calls. */
    synchronized String text() {
        return text.toString();
    }

    synchronized Duration firstToken() {
        return firstToken.time();
    }
}
