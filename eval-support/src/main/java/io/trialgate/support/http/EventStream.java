package io.trialgate.support.http;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.net.ProtocolException;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Reads {@code text/event-stream}, one event at a time. A browser drops an unfinished event and a line that it does not
 * know; here both are errors, since the rest would pass for the whole.
 */
public final class EventStream {
    private final BufferedReader lines;
    private boolean started;

    /**
     * One event.
     *
     * @param type {@link #UNNAMED} unless the server named it
     * @param data its data lines, joined by line feeds
     */
    public record Event(String type, String data) {
        public static final String UNNAMED = "message";

        /** Whether it is the mark with which OpenAI, and many after it, end a stream. */
        public boolean isDone() {
            return data.strip().equals("[DONE]");
        }

        /** Parses the data; missing if it is not JSON. */
        public Value json() {
            try {
                return Json.parse(data);
            } catch (Json.MalformedException e) {
                return Value.MISSING;
            }
        }
    }

    /** The caller bounds the text's length, and closes the reader. */
    public EventStream(Reader text) {
        lines = new BufferedReader(text);
    }

    /**
     * Waits for the next event. Empty at the end of the stream.
     *
     * @throws EOFException if the stream ends inside an event
     * @throws ProtocolException if a line is neither a field nor a comment
     */
    public Optional<Event> next() throws IOException {
        String type = "";
        StringJoiner data = new StringJoiner("\n");
        boolean pending = false;
        for (String read = lines.readLine(); read != null; read = lines.readLine()) {
            String line = !started && read.startsWith("\uFEFF") ? read.substring(1) : read;
            started = true;
            if (line.isEmpty() && pending) {
                return Optional.of(event(type, data));
            }
            int colon = line.indexOf(':');
            String value = colon < 0 ? "" : line.substring(colon + (line.startsWith(" ", colon + 1) ? 2 : 1));
            switch (colon < 0 ? line : line.substring(0, colon)) {
                case "event" -> {
                    type = value;
                    pending = true;
                }
                case "data" -> {
                    data.add(value);
                    pending = true;
                }
                case "", "id", "retry" -> {}
                default -> throw new ProtocolException("a line is no part of an event: " + HttpReply.excerpt(line));
            }
        }
        Event last = event(type, data);
        if (pending && !last.isDone()) {
            throw new EOFException("it ends inside an event");
        }
        return pending ? Optional.of(last) : Optional.empty();
    }

    private static Event event(String type, StringJoiner data) {
        return new Event(type.isEmpty() ? Event.UNNAMED : type, data.toString());
    }
}
