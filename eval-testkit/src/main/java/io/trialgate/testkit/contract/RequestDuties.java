package io.trialgate.testkit.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Checks that each piece of a request reaches a model's provider. */
final class RequestDuties {
    static final Message QUESTION = Message.of(Role.USER, "Which ferry leaves first?");
    static final Message FOLLOW_UP = Message.of(Role.USER, "And on a Sunday?");

    private RequestDuties() {}

    static void sendsInstructions(ModelProbe probe) throws Failure, InterruptedException {
        Message system = Message.of(Role.SYSTEM, "You sell tickets at the harbour.");
        Message developer = Message.of(Role.DEVELOPER, "Give times in the 24-hour form.");
        RequestText sent = probe.send(system, developer, QUESTION);
        sent.assertHasInOrder("an instruction", List.of(system.text(), developer.text()));
        sent.assertHas("the question", QUESTION.text());
        sent.assertKeepsApart(developer.text(), QUESTION.text());
        assertNotEquals(
                probe.send(asUser(system), QUESTION),
                probe.send(system, QUESTION),
                "a system message is sent just as if the user had said it");
    }

    static void sendsHistory(ModelProbe probe) throws Failure, InterruptedException {
        Message earlier = Message.of(Role.ASSISTANT, "The one to the north pier.");
        RequestText sent = probe.send(QUESTION, earlier, FOLLOW_UP);
        sent.assertHasInOrder("an earlier message", List.of(QUESTION.text(), earlier.text(), FOLLOW_UP.text()));
        sent.assertKeepsApart(QUESTION.text(), earlier.text());
        assertNotEquals(
                probe.send(QUESTION, asUser(earlier), FOLLOW_UP),
                sent,
                "the assistant's message is sent just as if the user had said it");
    }

    static void sendsFormat(ModelProbe probe) throws Failure, InterruptedException {
        Model.Format format = new Model.Format("timetable", schema("departure_time"));
        probe.send(new Model.Request(List.of(QUESTION), List.of(), format))
                .assertHas("the schema's property", "departure_time");
    }

    /** Attachments go with a conversation's first message, and must still be sent in its later turns. */
    static void sendsAttachments(ModelProbe probe) throws Failure, InterruptedException, IOException {
        List<Attachment> files = List.of(
                Attachment.of("\u0089PNG\r\n\u001a\n a made-up image \u00ff\u00fe".getBytes(ISO_8859_1)),
                Attachment.of("%PDF-1.7 a made-up document".getBytes(ISO_8859_1)));
        List<String> contents = new ArrayList<>();
        for (Attachment file : files) {
            contents.add(Base64.getEncoder().encodeToString(file.bytes()));
        }
        RequestText sent = probe.send(QUESTION.with(files));
        sent.assertHasInOrder("an attachment's content", contents);
        sent.assertHas("the question", QUESTION.text());
        if (probe.declares(Model.Feature.HISTORY)) {
            probe.send(QUESTION.with(files), Message.of(Role.ASSISTANT, "The red one."), FOLLOW_UP)
                    .assertHasInOrder("an earlier message's attachment", contents);
        }
    }

    /** The JSON Schema of an object with one text. */
    static Value schema(String property) {
        return Value.object()
                .put("type", "object")
                .put("properties", Value.from(Map.of(property, Map.of("type", "string"))))
                .put("required", Value.from(List.of(property)))
                .put("additionalProperties", false)
                .build();
    }

    private static Message asUser(Message message) {
        return Message.of(Role.USER, message.text());
    }
}
