package io.trialgate.adapters.agent.http;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.HttpReply;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether a service's reply is a stream, and splits it into events. Many services stream under their framework's
 * default content type, so the start of the body counts too.
 */
final class StreamFrames {
    private static final Pattern JSON_LINES = Pattern.compile("ndjson|jsonl|json-lines|stream\\+json");
    private static final Pattern OTHER_FRAMES = Pattern.compile("multipart/|eventstream|grpc|json-seq|connect\\+");
    private static final String REST_OF_LINE = "[^\\r\\n]*+\\r?\\n";
    private static final Pattern FIRST_EVENT = Pattern.compile("\uFEFF?(?:(?:event|id|retry|):" + REST_OF_LINE
            + "|\\r?\\n)*+" + "data:" + REST_OF_LINE + "(?:(?:data|event|id|retry):" + REST_OF_LINE + ")*+\\r?\\n");
    private static final Pattern BETWEEN_OBJECTS = Pattern.compile("}(?=\\s*+\\{)");
    /** The lines of the Vercel AI SDK's data stream, such as {@code 0:"Hel"}. */
    private static final Pattern PREFIXED_LINES = Pattern.compile("(?:[0-9a-k]:[\"{\\[][^\\n]*+\\n?+){2}");

    private StreamFrames() {}

    /**
     * Empty if the reply is no stream.
     *
     * @throws Failure if it broke off, or its frames cannot be read
     */
    static Optional<List<Event>> split(HttpReply reply) throws Failure {
        String type = reply.header("content-type").toLowerCase(Locale.ROOT);
        String encoding = reply.header("content-encoding");
        String text = reply.text();
        if (encoding.matches("(?i).*(gzip|deflate|br|zstd|compress).*")) {
            throw StreamEvent.unreadable("it is compressed as " + Words.quote(encoding) + ", which was not asked for");
        } else if (type.contains("text/event-stream")
                || FIRST_EVENT.matcher(text).lookingAt()) {
            return Optional.of(serverSentEvents(text));
        } else if (JSON_LINES.matcher(type).find() || startsWithTwoObjects(text)) {
            return Optional.of(jsonLines(text));
        } else if (OTHER_FRAMES.matcher(type).find()
                || PREFIXED_LINES.matcher(text).lookingAt()) {
            throw StreamEvent.unreadable(
                    "its frames are neither server-sent events nor JSON Lines: " + HttpReply.excerpt(text));
        }
        return Optional.empty();
    }

    private static boolean startsWithTwoObjects(String text) {
        Matcher end = BETWEEN_OBJECTS.matcher(text);
        return end.find() && StreamEvent.parse(text.substring(0, end.end())).isObject();
    }

    private static List<Event> serverSentEvents(String text) throws Failure {
        EventStream stream = new EventStream(new StringReader(text));
        List<Event> events = new ArrayList<>();
        try {
            for (Optional<Event> event = stream.next(); event.isPresent(); event = stream.next()) {
                events.add(event.get());
            }
            return events;
        } catch (EOFException e) {
            throw StreamEvent.brokeOff("it ends inside an event");
        } catch (IOException e) {
            throw StreamEvent.unreadable(String.valueOf(e.getMessage()));
        }
    }

    private static List<Event> jsonLines(String text) throws Failure {
        List<Event> events = text.lines()
                .filter(line -> !line.isBlank())
                .map(line -> new Event(Event.UNNAMED, line))
                .toList();
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            if (!event.isDone() && StreamEvent.parse(event.data()).isMissing()) {
                throw i > 0 && i == events.size() - 1 && !text.endsWith("\n")
                        ? StreamEvent.brokeOff("it ends inside a line")
                        : StreamEvent.unreadable("a line is not one JSON value: " + HttpReply.excerpt(event.data()));
            }
        }
        return events;
    }
}
