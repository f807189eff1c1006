package io.trialgate.support.http;

import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream.Event;
import java.util.List;

/**
 * Joins the events of one streamed reply into the body that the server would have sent whole, so that one reader serves
 * both. It is used by one thread, and should keep what the events say rather than the events.
 */
public interface EventJoiner {
    /**
     * Takes the next event, {@code [DONE]} included.
     *
     * @return the piece of the answer's text that it holds; empty for reasoning, a tool call or anything else
     * @throws IllegalArgumentException if the event is garbled, which ends the request as {@link #unreadable}
     */
    String add(Event event) throws Failure;

    /** About how many characters it keeps. Past {@link HttpReply#MAX_MEGABYTES}, the reply is too large. */
    long size();

    /**
     * The body, once the stream has ended. For a stream that held an error, it is the error's body.
     *
     * @throws Failure an outage, if the protocol's last event has not come
     */
    Value body() throws Failure;

    /** The calls that the events so far have named. A failure carries them, so that a forbidden one still counts. */
    default List<ToolCall> toolCalls() {
        return List.of();
    }

    /** The failure for a stream that cannot be read; by default an outage. */
    default Failure unreadable(String why) {
        return Failure.environment("the stream cannot be read, as " + why);
    }

    /** The failure for a stream that ended too soon. */
    static Failure brokeOff(String how) {
        return Failure.environment("the stream broke off: " + how);
    }
}
