package io.trialgate.adapters.agent.http;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.json.Json;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one event of a service's stream says.
 *
 * @param json missing if the data is not JSON
 */
record StreamEvent(Event event, Value json) {
    private static final Pattern ERROR = Pattern.compile("(?i)error|exception|fail|abort|cancel");
    private static final Pattern KEEP_ALIVE = Pattern.compile("(?i)ping|heartbeat|keep[_-]?alive");
    private static final Pattern RECORD =
            Pattern.compile("(?s)\\s*+(?:\\[\\s*+)?(?:\\{\\s*+[\"'].*[}\\]]|(?<=\\[)\".*])\\s*+");
    private static final Set<String> OPENINGS = Set.of("message_start", "response.created");
    private static final Set<String> ENDINGS = Set.of("message_stop", "response.completed", "done", "end");
    private static final Set<String> NOTHING = Set.of("", "{}", "[]", "null", "false", "0");

    StreamEvent(Event event) {
        this(event, parse(event.data()));
    }

    /** Missing if the text is not JSON. */
    static Value parse(String text) {
        try {
            return Json.parse(text);
        } catch (Json.MalformedException e) {
            return Value.MISSING;
        }
    }

    static Failure unreadable(String why) {
        return Failure.target("the service's reply cannot be read, as " + why);
    }

    static Failure brokeOff(String how) {
        return Failure.environment("the service's stream broke off: " + how);
    }

    /** The event's name, or else the one that its JSON gives it. */
    String kind() {
        return event.type().equals(Event.UNNAMED)
                ? Stream.of(json.get("type"), json.get("event"))
                        .filter(Value::isText)
                        .map(Value::text)
                        .findFirst()
                        .orElse(Event.UNNAMED)
                : event.type();
    }

    boolean isError() {
        return Stream.of(
                                Value.of(event.type()),
                                json.get("type"),
                                json.get("event"),
                                json.get("status"),
                                finishReason())
                        .anyMatch(word ->
                                word.isText() && ERROR.matcher(word.text()).find())
                || Stream.of(json.get("error"), json.get("errors"))
                        .anyMatch(error -> !error.isAbsent() && !NOTHING.contains(error.text()))
                || event.data().startsWith("[ERROR]");
    }

    /** True if the event only keeps the connection open, or marks the end. */
    boolean isSignal() {
        return event.isDone()
                || event.data().isEmpty()
                || KEEP_ALIVE.matcher(event.type()).matches()
                || (ENDINGS.contains(event.type())
                        && NOTHING.contains(event.data().strip()));
    }

    /** True if the event's data has fields, as JSON or as Python prints them, and so is more than a piece of text. */
    boolean isRecord() {
        return RECORD.matcher(event.data()).matches();
    }

    /** True if a last event must follow this one, in the protocol of OpenAI, Anthropic or Ollama. */
    boolean promisesEnd() {
        return OPENINGS.contains(kind())
                || json.get("done").equals(Value.FALSE)
                || finishReason().equals(Value.NULL);
    }

    boolean isEnd() {
        return event.isDone()
                || ENDINGS.contains(kind())
                || json.get("done").isTrue()
                || finishReason().isText();
    }

    /** Missing if the event is about something else. Throws if it is not the JSON that the pointer describes. */
    Value find(Pointer pointer) throws Failure {
        if (json.isMissing()) {
            throw unreadable("an event is not JSON: " + excerpt());
        }
        Value found = json;
        for (String step : pointer.steps()) {
            if (found.isText()) {
                throw unreadable("an event has text where " + pointer + " expects fields: " + excerpt());
            }
            found = Pointer.step(found, step);
        }
        return found;
    }

    String excerpt() {
        return HttpReply.excerpt(event.data());
    }

    private Value finishReason() {
        return json.get("choices").get(0).get("finish_reason");
    }
}
