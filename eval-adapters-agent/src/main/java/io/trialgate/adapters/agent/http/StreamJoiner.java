package io.trialgate.adapters.agent.http;

import io.trialgate.adapters.agent.ReplyMapping;
import io.trialgate.adapters.agent.ReplyMapping.Field;
import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.EventJoiner;
import io.trialgate.support.http.EventStream.Event;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.transcript.Transcript;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins a service's events, as they arrive, into the response that it would have given whole. */
final class StreamJoiner implements EventJoiner {
    private static final Pattern OTHER_FRAMES = Pattern.compile("(?i)multipart/|eventstream|grpc|json-seq|connect\\+");
    /** The lines of the Vercel AI SDK's data stream, such as {@code 0:"Hel"}. */
    private static final Pattern PREFIXED_LINES = Pattern.compile("(?:[0-9a-k]:[\"{\\[][^\\n]*+\\n?+){2}");

    private final ReplyMapping mapping;
    private final Map<Field, JoinedField> fields = new EnumMap<>(Field.class);
    private @Nullable StreamEvent first;
    private boolean unfinished;

    StreamJoiner(ReplyMapping mapping) {
        this.mapping = mapping;
        mapping.pointers()
                .forEach((field, pointer) -> fields.put(
                        field,
                        field == Field.OUTPUT ? new JoinedField.Text(pointer) : new JoinedField.Other(field, pointer)));
        if (fields.isEmpty()) {
            fields.put(Field.OUTPUT, new JoinedField.WholeData());
        }
    }

    @Override
    public String add(Event sent) throws Failure {
        StreamEvent event = new StreamEvent(sent, sent.json());
        if (!event.isSignal()) {
            first = first == null ? event : first;
        }
        if (event.isError()) {
            // It may list the calls that were made before the error.
            fields.values().forEach(field -> field.take(event));
            throw ServiceErrors.inStream(event);
        }
        unfinished = !event.isEnd() && (unfinished || event.promisesEnd());
        String text = "";
        if (!event.isSignal()) {
            for (JoinedField field : fields.values()) {
                text += field.take(event);
            }
        }
        return text;
    }

    @Override
    public long size() {
        long size = 0;
        for (JoinedField field : fields.values()) {
            size += field.size();
        }
        return size;
    }

    /** Each field under the name of its option. */
    @Override
    public Value body() throws Failure {
        if (unfinished) {
            throw EventJoiner.brokeOff("its last event is missing");
        } else if (first == null) {
            throw unreadable("its stream holds no data");
        } else if (mapping.readsJson() && !mapping.readsOutput() && !mapping.readsMessages()) {
            throw first.needsOutput();
        }
        Value.Builder body = Value.object();
        for (Map.Entry<Field, JoinedField> field : fields.entrySet()) {
            body.put(Words.of(field.getKey()), field.getValue().value());
        }
        return body.build();
    }

    @Override
    public List<ToolCall> toolCalls() {
        JoinedField messages = fields.get(Field.MESSAGES);
        return messages == null ? List.of() : Transcript.readableCalls(messages.soFar());
    }

    @Override
    public Failure unreadable(String why) {
        return StreamEvent.unreadable(why);
    }

    /** The response in a successful reply, whether or not that was a stream. */
    Response response(HttpReply reply) throws Failure {
        if (first == null) {
            return mapping.response(plainText(reply));
        }
        Value body = reply.json();
        Response response = mapping.readsJson()
                ? mapping.response(first.event().data(), (field, pointer) -> body.get(Words.of(field)))
                : mapping.response(body.get(Words.of(Field.OUTPUT)).text());
        return response.withFirstToken(reply.firstToken().orElseThrow());
    }

    private String plainText(HttpReply reply) throws Failure {
        String text = reply.text();
        if (reply.isCompressed()) {
            throw unreadable("it is compressed as " + Words.quote(reply.header("content-encoding"))
                    + ", which was not asked for");
        } else if (OTHER_FRAMES.matcher(reply.header("content-type")).find()
                || PREFIXED_LINES.matcher(text).lookingAt()) {
            throw unreadable("its frames are neither server-sent events nor JSON Lines: " + HttpReply.excerpt(text));
        }
        return text;
    }
}
