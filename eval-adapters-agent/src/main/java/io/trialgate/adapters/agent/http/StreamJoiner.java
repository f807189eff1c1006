package io.trialgate.adapters.agent.http;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins a stream's events into the reply that the service would have sent whole. Thread-safe. */
final class StreamJoiner {
    private static final String OUTPUT = "output";
    private static final String MESSAGES = "messages";
    private static final String USAGE = "usage";

    private final Map<String, Pointer> pointers = new LinkedHashMap<>();

    StreamJoiner(Options options) {
        // The output comes last, as it may stand inside another part.
        for (String part : List.of("details", "retrieved", USAGE, MESSAGES, OUTPUT)) {
            options.parsed(part, Pointer::parse).ifPresent(pointer -> pointers.put(part, pointer));
        }
    }

    /** Returns text if there are no pointers, and otherwise JSON that has each part at its pointer. */
    String join(List<Event> stream) throws Failure {
        List<StreamEvent> events = content(stream);
        if (pointers.isEmpty()) {
            return wholeData(events);
        } else if (!pointers.containsKey(OUTPUT) && !pointers.containsKey(MESSAGES)) {
            throw needsOutput(events.get(0));
        }
        Value reply = Value.object().build();
        for (Map.Entry<String, Pointer> part : pointers.entrySet()) {
            Pointer pointer = part.getValue();
            Value value =
                    part.getKey().equals(OUTPUT) ? output(events, pointer) : other(part.getKey(), events, pointer);
            reply = value.isMissing() ? reply : with(reply, pointer.steps(), value);
        }
        return Json.write(reply);
    }

    /** The events that carry something, of a stream that ended well. */
    private static List<StreamEvent> content(List<Event> stream) throws Failure {
        List<StreamEvent> events = new ArrayList<>();
        boolean unfinished = false;
        for (Event sent : stream) {
            StreamEvent event = new StreamEvent(sent);
            if (event.isError()) {
                throw Failure.target("the service's stream reports an error: " + event.excerpt());
            }
            unfinished = !event.isEnd() && (unfinished || event.promisesEnd());
            if (!event.isSignal()) {
                events.add(event);
            }
        }
        if (unfinished) {
            throw StreamEvent.brokeOff("its last event is missing");
        } else if (events.isEmpty()) {
            throw StreamEvent.unreadable("its stream holds no data");
        }
        return events;
    }

    private static String wholeData(List<StreamEvent> events) throws Failure {
        // Plain pieces are quoted only now and then; a service that quotes them all is sending JSON strings.
        if (2 * events.stream().filter(event -> event.json().isText()).count() > events.size()) {
            return output(events, Pointer.ROOT).text();
        }
        for (StreamEvent event : events) {
            if (events.size() > 1 && event.isRecord()) {
                throw needsOutput(event);
            }
            requireSameKind(events.get(0), event);
        }
        return events.stream().map(event -> event.event().data()).collect(joining());
    }

    private static Value output(List<StreamEvent> events, Pointer pointer) throws Failure {
        List<StreamEvent> pieces = new ArrayList<>();
        Value empty = Value.MISSING;
        for (StreamEvent event : events) {
            Value piece = event.find(pointer);
            if (piece.equals(Value.of(""))) {
                empty = piece;
            } else if (!piece.isAbsent()) {
                pieces.add(event);
            }
        }
        if (pieces.size() < 2) {
            return pieces.isEmpty() ? empty : pieces.get(0).find(pointer);
        }
        StringBuilder text = new StringBuilder();
        for (StreamEvent event : pieces) {
            requireSameKind(pieces.get(0), event);
            Value piece = event.find(pointer);
            if (!piece.isText()) {
                throw StreamEvent.unreadable("an event's piece of the output is not text: " + event.excerpt());
            }
            text.append(piece.text());
        }
        return Value.of(text.toString());
    }

    /** Usage is a running total. A list may come in instalments, or whole each time. Anything else must not change. */
    private static Value other(String part, List<StreamEvent> events, Pointer pointer) throws Failure {
        List<Value> values = new ArrayList<>();
        for (StreamEvent event : events) {
            Value value = event.find(pointer);
            if (!value.isAbsent()) {
                values.add(value);
            }
        }
        if (!values.isEmpty() && values.stream().allMatch(Value::isList)) {
            List<Value> all = new ArrayList<>();
            for (Value list : values) {
                List<Value> items = list.items();
                boolean extendsAll = items.size() > all.size()
                        && items.subList(0, all.size()).equals(all);
                all.addAll(extendsAll ? items.subList(all.size(), items.size()) : items);
            }
            return Value.list(all);
        } else if (!part.equals(USAGE) && !values.stream().allMatch(value -> value.equals(values.get(0)))) {
            throw StreamEvent.unreadable("its events differ in their " + part + " at " + pointer);
        }
        return values.isEmpty() ? Value.MISSING : values.get(values.size() - 1);
    }

    /** A status or a thought between two pieces would become a part of the answer, and could hide a word by splitting it. */
    private static void requireSameKind(StreamEvent first, StreamEvent other) throws Failure {
        if (!first.kind().equals(other.kind())) {
            throw StreamEvent.unreadable(
                    "events named " + Words.quote(first.kind()) + " and " + Words.quote(other.kind())
                            + " both hold text; set 'output' to a field that only the answer's events have");
        }
    }

    private static Failure needsOutput(StreamEvent event) {
        return StreamEvent.unreadable("it is a stream of JSON; set 'output' to the text's place in " + event.excerpt());
    }

    /** A pointer reads an object's key "0" as it reads a list's first item, so objects serve for both. */
    private static Value with(Value parent, List<String> steps, Value value) {
        if (steps.isEmpty()) {
            return value;
        }
        Value child = with(Pointer.step(parent, steps.get(0)), steps.subList(1, steps.size()), value);
        return parent.toBuilder().put(steps.get(0), child).build();
    }
}
