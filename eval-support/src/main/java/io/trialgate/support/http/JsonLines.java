package io.trialgate.support.http;

import io.trialgate.support.http.EventStream.Event;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.net.ProtocolException;
import java.util.Optional;

/** Reads JSON Lines, each line as one event. */
final class JsonLines {
    private final BufferedReader text;
    private boolean started;

    JsonLines(Reader text) {
        this.text = new BufferedReader(text);
    }

    /** Like {@link EventStream#next}. */
    Optional<Event> next() throws IOException {
        StringBuilder line = new StringBuilder();
        int read;
        do {
            line.setLength(0);
            // Unlike readLine(), this tells a last line that was cut from a whole one that is malformed.
            for (read = text.read(); read >= 0 && read != '\n' && read != '\r'; read = text.read()) {
                line.append((char) read);
            }
        } while (read >= 0 && line.toString().isBlank());
        Event event = new Event(Event.UNNAMED, line.toString());
        if (event.data().isBlank()) {
            return Optional.empty();
        } else if (!event.isDone() && event.json().isMissing()) {
            throw started && read < 0
                    ? new EOFException("it ends inside a line")
                    : new ProtocolException("a line is not one JSON value: " + HttpReply.excerpt(event.data()));
        }
        started = true;
        return Optional.of(event);
    }
}
