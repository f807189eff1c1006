package io.trialgate.adapters.agent;

import io.trialgate.domain.Task;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.Template;
import java.util.List;
import java.util.function.Function;

/**
 * What a program or a service is told in one turn.
 *
 * @param conversation {@code session}, {@code messages} and {@code trial}, and {@code attachments} once they are given a form
 * @param messages the same messages, with the attachments' content
 * @param access {@code tools_url} if the attempt has tools, and {@code workdir} if it has a folder
 */
public record TurnRequest(Task task, Value conversation, List<Message> messages, Value access) {
    public static final String SESSION = "session";
    public static final String MESSAGES = "messages";

    private static final String ATTACHMENTS = "attachments";

    public static TurnRequest of(Task task, Attempt attempt, Value access) {
        return new TurnRequest(
                task, conversation(attempt.session(), attempt.messages(), attempt.trial()), attempt.messages(), access);
    }

    /** Stands for a first turn while the cases are checked, when there is no attempt yet. */
    public static TurnRequest sample(Task task, Value access) {
        return new TurnRequest(task, conversation("-", task.messages(), 1), task.messages(), access);
    }

    public TurnRequest withAccess(Value other) {
        return new TurnRequest(task, conversation, messages, other);
    }

    /**
     * The same with its attachments in the form that its target takes.
     *
     * @param listed those of this turn's task; missing if it has none
     * @param asPart what stands for one in a message
     */
    public TurnRequest withAttachments(Value listed, Function<Attachment, Value> asPart) {
        List<Message> written = messages.stream()
                .map(message -> message.withAttachmentsAs(asPart))
                .toList();
        return new TurnRequest(
                task,
                conversation.toBuilder()
                        .put(MESSAGES, Message.toValue(written))
                        .put(ATTACHMENTS, listed)
                        .build(),
                messages,
                access);
    }

    /** What a program reads, and what a service is sent by default. */
    public Value toValue() {
        Value.Builder request = Value.object().put("input", task.input());
        access.fields().forEach(request::put);
        conversation.fields().forEach(request::put);
        return request.build();
    }

    /** What a template sees. A field of the input hides a part of the conversation that has its name. */
    public Value variables() {
        Value.Builder variables = conversation.toBuilder()
                .put(ATTACHMENTS, Value.list(conversation.get(ATTACHMENTS).items()));
        Template.variables(task).fields().forEach(variables::put);
        access.fields().forEach(variables::put);
        return variables.build();
    }

    /** True if a reply is a request that was handed back, perhaps with more fields. Its messages are then no transcript. */
    static boolean isHandedBack(String reply) {
        try {
            Value request = reply.contains('"' + SESSION + '"') ? Json.parse(reply) : Value.MISSING;
            List<Value> messages = request.get(MESSAGES).items();
            return request.get(SESSION).isText()
                    && !messages.isEmpty()
                    && Message.from(messages.get(messages.size() - 1)).role() == Role.USER;
        } catch (Json.MalformedException e) {
            return false;
        }
    }

    private static Value conversation(String session, List<Message> messages, int trial) {
        return Value.object()
                .put(SESSION, session)
                .put(MESSAGES, Message.toValue(messages))
                .put("trial", trial)
                .build();
    }
}
