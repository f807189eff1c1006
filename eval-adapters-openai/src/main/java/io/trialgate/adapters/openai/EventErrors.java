package io.trialgate.adapters.openai;

import io.trialgate.domain.value.Value;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.HttpReply;

/** Tells the events that are no part of a reply, in either protocol. */
final class EventErrors {
    private EventErrors() {}

    static boolean isKeepAlive(Event event) {
        return event.type().equals("ping")
                || (event.data().isBlank() && !event.type().equals("error"));
    }

    /**
     * The error that an event holds, as the body of a plain reply; missing if it holds none.
     *
     * @throws IllegalArgumentException if it is neither an error nor a JSON object
     */
    static Value find(Event event, Value json) {
        Value error = json.get("error").isAbsent() ? json.get("choices").get(0).get("error") : json.get("error");
        if (!error.fields().isEmpty() || (error.isText() && !error.text().isBlank())) {
            return Value.object().put("error", error).build();
        } else if (event.type().equals("error")
                || json.get("type").text().equals("error")
                || json.get("object").text().equals("error")) {
            Value said = json.fields().isEmpty() ? Value.of("its stream failed: " + event.data()) : json;
            return Value.object().put("error", said).build();
        }
        if (!json.isObject()) {
            throw new IllegalArgumentException("an event is not a JSON object: " + HttpReply.excerpt(event.data()));
        }
        return Value.MISSING;
    }
}
