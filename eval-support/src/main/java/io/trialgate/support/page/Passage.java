package io.trialgate.support.page;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Task;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import io.trialgate.support.transcript.NumberedAttachments;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a trial's text under a label.
 *
 * @param style the page's class for it
 * @param attachment what the text names, for a page that can show it
 * @param call the number, from 1, of the recorded call that it is or points to; otherwise 0
 * @param remark what a page says beside the text, such as that a call broke a rule
 */
public record Passage(
        String label, String text, String style, @Nullable Attachment attachment, int call, String remark) {
    public Passage(String label, String text, String style) {
        this(label, text, style, null, 0, "");
    }

    /** A name with its data, such as a tool's with its arguments. */
    public static Passage data(String label, String name, Value data, String style) {
        return new Passage(label, name + " " + written(data), style);
    }

    /** Unlike a value's own text, it keeps the order of keys and the decimals. */
    private static String written(Value value) {
        return value.isObject() || value.isList() ? Json.write(value) : value.text();
    }

    /** What a tool answered. */
    public static Passage result(Value result, boolean succeeded) {
        return new Passage(
                succeeded ? "Result" : "Failed",
                result.isMissing() ? "no answer" : written(result),
                succeeded ? "result" : "result fail");
    }

    public Passage withText(String other) {
        return new Passage(label, other, style, attachment, call, remark);
    }

    public Passage ofCall(int number) {
        return new Passage(label, text, style, attachment, number, remark);
    }

    /** A copy with one more remark, unless that is empty. */
    public Passage remarking(String more) {
        return more.isEmpty()
                ? this
                : new Passage(label, text, style, attachment, call, remark.isEmpty() ? more : remark + "; " + more);
    }

    /** Names an attachment, with its size. */
    public static Passage of(String label, Attachment attachment) {
        return new Passage(
                label,
                attachment.fileName() + ", " + Words.number((attachment.size() + 999) / 1000) + " kB",
                "attachment",
                attachment,
                0,
                "");
    }

    public static List<Passage> attachmentsOf(Task task) {
        return task.attachments().stream().map(each -> of("Attached", each)).toList();
    }

    /** Text as it is; a list with an item on each line; anything else as JSON. */
    public static Passage of(String label, Value value) {
        if (value.isText() || value.isMissing()) {
            return new Passage(label, value.text(), "prose");
        }
        String json = value.items().size() > 1
                ? value.items().stream().map(Json::write).collect(joining(",\n ", "[", "]"))
                : Json.write(value);
        return new Passage(label, json, "data");
    }

    /** This passage, less its middle if it has more characters than this, since an answer tends to come last. */
    public Passage cut(int most) {
        if (text.length() <= most) {
            return this;
        }
        int head = text.offsetByCodePoints(most / 2 + 1, -1);
        int tail = text.offsetByCodePoints(text.length() - most / 2 + 1, -1);
        return withText(text.substring(0, head) + "\n[… " + Words.count(tail - head, "character") + " left out …]\n"
                + text.substring(tail));
    }

    /** A name such as {@code tool_calls} as a label. */
    public static String labelOf(String name) {
        return capitalised(name.replace('_', ' '));
    }

    /** The text with a capital first letter, and otherwise as it is. */
    public static String capitalised(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** A conversation, with a passage for each part of each message. */
    public static List<Passage> turns(List<Message> messages) {
        return messages.stream()
                .flatMap(message -> message.parts().stream().map(part -> turn(message, part)))
                .filter(passage -> !passage.text().isEmpty() || passage.style().equals("result"))
                .toList();
    }

    static Passage turn(Message message, Part part) {
        if (part instanceof Part.ToolCall call) {
            return data("Call", call.name(), call.arguments(), "call");
        }
        String speaker = labelOf(Words.shorten(message.roleName(), 20));
        Optional<Attachment> held = NumberedAttachments.in(part);
        if (held.isPresent()) {
            return of(speaker, held.get());
        }
        Passage said = Passage.of(speaker, content(part));
        return switch (message.role()) {
            case TOOL -> new Passage("Result", said.text(), "result");
            case USER -> new Passage(said.label(), said.text(), "asked");
            case SYSTEM, DEVELOPER -> new Passage(said.label(), said.text(), "system");
            case ASSISTANT, OTHER -> said;
        };
    }

    private static Value content(Part part) {
        if (part instanceof Part.Text text) {
            return Value.of(text.text());
        } else if (part instanceof Part.Media && Attachment.isNamedBy(part.source())) {
            // A case's attachments are shown once, beside its input.
            return Value.MISSING;
        }
        return part instanceof Part.ToolResult result ? result.content() : part.source();
    }
}
