package io.trialgate.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trialgate.support.json.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a stream is split into events. */
enum Framing {
    SERVER_SENT_EVENTS,
    JSON_LINES;

    private static final Pattern JSON_LINES_TYPE = Pattern.compile("ndjson|jsonl|json-lines|stream\\+json");
    private static final String REST_OF_LINE = "[^\\r\\n]*+\\r?\\n";
    private static final Pattern FIRST_EVENT = Pattern.compile("\uFEFF?(?:(?:event|id|retry|):" + REST_OF_LINE
            + "|\\r?\\n)*+" + "data:" + REST_OF_LINE + "(?:(?:data|event|id|retry):" + REST_OF_LINE + ")*+\\r?\\n");
    private static final Pattern BETWEEN_OBJECTS = Pattern.compile("}(?=\\s*+\\{)");

    /**
     * Empty if the reply is no stream, or does not show it yet. Many servers stream under their framework's default
     * content type, so the start of the body counts too.
     */
    static Optional<Framing> of(String contentType, byte[] start) {
        String type = contentType.toLowerCase(Locale.ROOT);
        String text = new String(start, UTF_8);
        if (type.contains("text/event-stream") || FIRST_EVENT.matcher(text).lookingAt()) {
            return Optional.of(SERVER_SENT_EVENTS);
        }
        return JSON_LINES_TYPE.matcher(type).find() || startsWithTwoObjects(text)
                ? Optional.of(JSON_LINES)
                : Optional.empty();
    }

    private static boolean startsWithTwoObjects(String text) {
        Matcher end = BETWEEN_OBJECTS.matcher(text);
        try {
            return end.find() && Json.parse(text.substring(0, end.end())).isObject();
        } catch (Json.MalformedException e) {
            return false;
        }
    }
}
