package io.trialgate.support.http;

import com.google.common.base.Stopwatch;
import io.trialgate.support.transcript.ThinkTags;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Times, from its creation, the first piece of an answer that a reader could see: white space and a {@code <think>} block are none. */
public final class FirstToken {
    private final Stopwatch sinceRequest;
    /** The text so far. It is kept because a chat template may have opened the block, which shows only when it closes. */
    private final StringBuilder text = new StringBuilder();

    private int afterBlock = -1;
    private @Nullable Duration first;
    private @Nullable Duration firstAfterBlock;

    public FirstToken() {
        this(Stopwatch.createStarted());
    }

    FirstToken(Stopwatch sinceRequest) {
        this.sinceRequest = sinceRequest;
    }

    /** Takes a piece of the answer's text that has just arrived. */
    public void add(String piece) {
        if (piece.isEmpty() || firstAfterBlock != null) {
            return;
        }
        int start = text.length();
        text.append(piece);
        if (first == null && !piece.isBlank()) {
            first = sinceRequest.elapsed();
        }
        if (afterBlock < 0) {
            int close = text.indexOf(ThinkTags.CLOSE, start - ThinkTags.CLOSE.length());
            afterBlock = close < 0 ? -1 : close + ThinkTags.CLOSE.length();
        }
        if (afterBlock >= 0 && !text.substring(Math.max(start, afterBlock)).isBlank()) {
            firstAfterBlock = sinceRequest.elapsed();
        }
    }

    long size() {
        return text.length();
    }

    /** The time, once the stream has ended. If it had no answer, the reader waited until now. */
    public Duration time() {
        String said = text.toString();
        Duration time = ThinkTags.split(said, false).answer().equals(said) ? first : firstAfterBlock;
        return time == null ? sinceRequest.elapsed() : time;
    }
}
