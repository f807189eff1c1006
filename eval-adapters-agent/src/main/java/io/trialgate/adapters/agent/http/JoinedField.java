package io.trialgate.adapters.agent.http;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trialgate.adapters.agent.ReplyMapping.Field;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.PartialJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One field of a response, as a service's events give it piece by piece. A piece that cannot be read is reported only at
 * the end, since the stream may yet break off or report an error, and that then decides whose fault it is.
 */
abstract class JoinedField {
    private @Nullable Failure problem;

    /** Returns the text that the event adds to the answer. */
    @CanIgnoreReturnValue
    final String take(StreamEvent event) {
        try {
            return add(event);
        } catch (Failure unreadable) {
            problem = problem == null ? unreadable : problem;
            return "";
        }
    }

    /** The field after the last event. */
    Value value() throws Failure {
        if (problem != null) {
            throw problem;
        }
        return soFar();
    }

    abstract String add(StreamEvent event) throws Failure;

    /** What could be read of it. */
    abstract Value soFar();

    /** About how many characters it keeps. */
    abstract long size();

    /** The output at a pointer: pieces of text, or one value of any kind. */
    static final class Text extends JoinedField {
        private final Pointer pointer;
        private final PartialJson output = new PartialJson();
        private @Nullable StreamEvent first;

        Text(Pointer pointer) {
            this.pointer = pointer;
        }

        @Override
        String add(StreamEvent event) throws Failure {
            Value piece = event.find(pointer);
            if (first == null && !piece.isAbsent()) {
                output.set(piece);
                first = piece.equals(Value.of("")) ? null : event;
            } else if (first != null && !piece.isAbsent() && !piece.equals(Value.of(""))) {
                requireText(first);
                event.requireSameKind(first);
                requireText(event);
                output.append(piece.text());
            }
            return piece.isAbsent() ? "" : piece.text();
        }

        private void requireText(StreamEvent event) throws Failure {
            if (!event.find(pointer).isText()) {
                throw StreamEvent.unreadable("an event's piece of the output is not text: " + event.excerpt());
            }
        }

        @Override
        Value soFar() {
            return output.toValue();
        }

        @Override
        long size() {
            return output.size();
        }
    }

    /** The output where no pointer is given: all the events' data. */
    static final class WholeData extends JoinedField {
        private final StringBuilder data = new StringBuilder();
        private final Text strings = new Text(Pointer.ROOT);
        private @Nullable StreamEvent first;
        private long quoted;
        private long events;

        @Override
        String add(StreamEvent event) throws Failure {
            StreamEvent earlier = first == null ? event : first;
            first = earlier;
            events++;
            quoted += event.json().isText() ? 1 : 0;
            data.append(event.event().data());
            strings.take(event);
            if (events == 2 && earlier.isRecord()) {
                throw earlier.needsOutput();
            } else if (events > 1 && event.isRecord()) {
                throw event.needsOutput();
            }
            event.requireSameKind(earlier);
            return event.json().isText() ? event.json().text() : event.event().data();
        }

        /** Plain pieces are quoted only now and then; a service that quotes them all is sending JSON strings. */
        @Override
        Value value() throws Failure {
            return 2 * quoted > events ? strings.value() : super.value();
        }

        @Override
        Value soFar() {
            return Value.of(data.toString());
        }

        @Override
        long size() {
            return data.length();
        }
    }

    /** Usage is a running total. A list may come in instalments, or whole each time. Anything else must not change. */
    static final class Other extends JoinedField {
        private final Field field;
        private final Pointer pointer;
        private final List<Value> items = new ArrayList<>();
        private Value last = Value.MISSING;
        private long size;

        Other(Field field, Pointer pointer) {
            this.field = field;
            this.pointer = pointer;
        }

        @Override
        String add(StreamEvent event) throws Failure {
            Value value = event.find(pointer);
            if (value.isAbsent()) {
                return "";
            } else if (value.isList() && (last.isMissing() || last.isList())) {
                List<Value> given = value.items();
                List<Value> added = replacesItems(given) ? given.subList(items.size(), given.size()) : given;
                size += PartialJson.sizeOf(Value.list(added));
                items.addAll(added);
            } else if (last.isMissing() || field == Field.USAGE) {
                size = PartialJson.sizeOf(value);
            } else if (!value.equals(last)) {
                throw StreamEvent.unreadable("its events differ in their " + Words.of(field) + " at " + pointer);
            }
            last = value;
            return "";
        }

        /**
         * True if a list extends the items so far, or sends them all again. Messages that come again may be a call that
         * ran twice, and a single item that does may be another chunk of one document.
         */
        private boolean replacesItems(List<Value> given) {
            return given.size() > items.size()
                    ? given.subList(0, items.size()).equals(items)
                    : field != Field.MESSAGES
                            && given.equals(items)
                            && Set.copyOf(given).size() > 1;
        }

        @Override
        Value soFar() {
            return last.isList() ? Value.list(items) : last;
        }

        @Override
        long size() {
            return size;
        }
    }
}
