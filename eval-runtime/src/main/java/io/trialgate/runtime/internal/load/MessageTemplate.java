package io.trialgate.runtime.internal.load;

import com.google.common.collect.Lists;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Options;
import io.trialgate.support.text.Template;
import io.trialgate.support.text.ValueTemplate;
import java.util.List;
import java.util.Optional;

/** One message of a chat template. Its content is a text, or a list of parts in OpenAI's chat form. */
record MessageTemplate(Role role, ValueTemplate content) {
    private static final List<Role> ROLES = List.of(Role.SYSTEM, Role.DEVELOPER, Role.USER, Role.ASSISTANT);

    /** Reads {@code {role, content}}. */
    static MessageTemplate read(Options options) {
        Role role = options.required("role", key -> options.parsed(key, MessageTemplate::role));
        Spec written = options.required("content", key -> Optional.of(options.spec(key)));
        Value value = written.value();
        boolean hasParts = !value.items().isEmpty()
                && value.items().stream().allMatch(part -> part.get("type").isText());
        if (!hasParts && (value.isList() || value.isObject() || written.text().isBlank())) {
            throw options.refuse(
                    "content",
                    "content: expected a text, or a list of parts that each have a 'type'; in YAML, put quotes around a text that starts with {{");
        }
        return new MessageTemplate(
                role,
                new ValueTemplate(
                        hasParts ? value : Value.of(written.text()),
                        text -> Template.compile(text, options, "content")));
    }

    /** Reads a message that is the text at {@code key}, or in the file at {@code key_file}. */
    static Optional<MessageTemplate> read(Options options, String key, Role role) {
        String given = options.has(key) ? key : key + "_file";
        return textOrFile(options, key)
                .map(text -> new MessageTemplate(
                        role, new ValueTemplate(Value.of(text), each -> Template.compile(each, options, given))));
    }

    /** The manifest holds the text alike, whether it was written in place or in a file. */
    private static Optional<String> textOrFile(Options options, String key) {
        String fileKey = key + "_file";
        if (options.has(key) && options.has(fileKey)) {
            options.problem(fileKey, "give '" + key + "' or '" + fileKey + "', not both");
        }
        Optional<String> text = options.optionalText(key).or(() -> options.fileText(fileKey));
        options.describe(fileKey, Value.MISSING);
        options.describe(key, text.map(Value::of).orElse(Value.MISSING));
        return text;
    }

    private static Role role(String name) {
        return ROLES.stream()
                .filter(role -> Words.of(role).equals(name))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException(Words.unknown("role", name, Lists.transform(ROLES, Words::of))));
    }

    /** Throws an {@link IllegalArgumentException} if it names what the input does not have. */
    Message render(Task task) {
        Value filled = content.render(task);
        return filled.isText() ? Message.of(role, filled.text()) : Message.from(chatForm(filled));
    }

    /** As the manifest holds it. */
    Value description() {
        return chatForm(content.written());
    }

    private Value chatForm(Value shown) {
        return Value.object().put("role", Words.of(role)).put("content", shown).build();
    }
}
