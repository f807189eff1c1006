package io.trialgate.support.http;

import io.trialgate.support.transcript.ThinkTags;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Times the first piece of an answer that a reader could see: white space and a {@code <think>} block are none. */
final class FirstToken {
    private final long sentNanos;
    /** The text so far. It is kept because a chat template may have opened the block, which shows only when it closes. */
    private final StringBuilder text = new StringBuilder();

    private int afterBlock = -1;
    private @Nullable Duration first;
    private @Nullable Duration firstAfterBlock;

    FirstToken(long sentNanos) {
        this.sentNanos = sentNanos;
    }

    /** Takes a piece of the answer's text that has just arrived. */
    void add(String piece) {
        if (piece.isEmpty() || firstAfterBlock != null) {
            return;
        }
        int start = text.length();
        text.append(piece);
        if (first == null && !piece.isBlank()) {
            first = now();
        }
        if (afterBlock < 0) {
            int close = text.indexOf(ThinkTags.CLOSE, start - ThinkTags.CLOSE.length());
            afterBlock = close < 0 ? -1 : close + ThinkTags.CLOSE.length();
        }
        if (afterBlock >= 0 && !text.substring(Math.max(start, afterBlock)).isBlank()) {
            firstAfterBlock = now();
        }
    }

    long size() {
        return text.length();
    }

    /** The time, once the stream has ended. If it had no answer, the reader waited until now. */
    Duration time() {
        String said = text.toString();
        Duration time = ThinkTags.split(said, false).answer().equals(said) ? first : firstAfterBlock;
        return time == null ? now() : time;
    }

    private Duration now() {
        return Duration.ofNanos(System.nanoTime() - sentNanos);
    }
}
