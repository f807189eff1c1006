package io.trialgate.adapters.agent.http;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.HttpReply;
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

    static Failure unreadable(String why) {
        return Failure.target("the service's reply cannot be read, as " + why);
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
                                // The status in a tool's result is the tool's, as of a cancelled order.
                                kind().contains("tool") ? Value.MISSING : json.get("status"),
                                json.get("finish_reason"),
                                finishReason())
                        .anyMatch(word ->
                                word.isText() && ERROR.matcher(word.text()).find())
                || Stream.of(json.get("error"), json.get("errors")).anyMatch(ReplyMapping::isStated)
                || event.data().startsWith("[ERROR]");
    }

    /** True if the event only keeps the connection open, or marks the end. */
    boolean isSignal() {
        return event.isDone()
                || event.data().isEmpty()
                || KEEP_ALIVE.matcher(event.type()).matches()
                || (ENDINGS.contains(event.type()) && !ReplyMapping.isStated(Value.of(event.data())));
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

    /** A status or a thought between two pieces would become a part of the answer, and could hide a word by splitting it. */
    void requireSameKind(StreamEvent first) throws Failure {
        if (!first.kind().equals(kind())) {
            throw unreadable("events named " + Words.quote(first.kind()) + " and " + Words.quote(kind())
                    + " both hold text; set 'output' to a field that only the answer's events have");
        }
    }

    Failure needsOutput() {
        return unreadable("it is a stream of JSON; set 'output' to the text's place in " + excerpt());
    }

    /** The HTTP status that an error states for itself; 500 if it states none. */
    int status() {
        return Stream.of(json.get("error"), json)
                .flatMap(error -> Stream.of(error.get("status"), error.get("status_code"), error.get("code")))
                .map(Value::text)
                .filter(code -> code.matches("[45]\\d\\d"))
                .map(Integer::parseInt)
                .findFirst()
                .orElse(500);
    }
}
