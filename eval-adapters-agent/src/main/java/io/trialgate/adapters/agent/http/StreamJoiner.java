package io.trialgate.adapters.agent.http;

import static java.util.stream.Collectors.joining;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.ReplyMapping.Field;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventStream.Event;
import java.util.ArrayList;
import java.util.List;

/** Joins a stream's events into the response that the service would have given whole. */
final class StreamJoiner {
    private StreamJoiner() {}

    static Response join(List<Event> stream, ReplyMapping mapping) throws Failure {
        List<StreamEvent> events = content(stream);
        if (!mapping.readsJson()) {
            return mapping.response(wholeData(events));
        } else if (!mapping.readsOutput() && !mapping.readsMessages()) {
            throw needsOutput(events.get(0));
        }
        return mapping.response(
                events.get(0).event().data(),
                (field, pointer) -> field == Field.OUTPUT ? output(events, pointer) : other(field, events, pointer));
    }

    /** The events that carry data. Throws if the stream reports an error or broke off. */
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
    private static Value other(Field field, List<StreamEvent> events, Pointer pointer) throws Failure {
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
        } else if (field != Field.USAGE && !values.stream().allMatch(value -> value.equals(values.get(0)))) {
            throw StreamEvent.unreadable("its events differ in their " + Words.of(field) + " at " + pointer);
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
}
