package io.trialgate.runtime.internal.load;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.support.text.Template;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model with its system message and prompt template: what makes a model a target. */
public record PromptedModel(
        Model model, @Nullable Template system, @Nullable Template prompt, int maxTurns) {
    static PromptedModel read(Options options, ModelProvider provider) {
        Template system = template(options, "system");
        Template prompt = template(options, "prompt");
        return new PromptedModel(provider.create(options), system, prompt, options.integer("max_turns", 1, 1000, 25));
    }

    /** Throws an {@link IllegalArgumentException} if the templates do not fit the task of a turn, or would not pass it on. */
    void check(Task task, boolean firstTurn) {
        checkArgument(
                task.attachments().isEmpty() || model.features().contains(Model.Feature.ATTACHMENTS),
                "it has attachments, and the adapter of the target's model does not send them");
        List<Template> templates = Stream.of(firstTurn ? system : null, prompt)
                .filter(Objects::nonNull)
                .toList();
        templates.forEach(template -> template.render(task));
        if (prompt != null) {
            Template.requireUseOfInput(templates, task);
        }
    }

    /** The system message, if there is one, for a conversation that begins with this task. */
    public Optional<Message> systemMessage(Task first) {
        return Optional.ofNullable(system).map(template -> Message.of(Role.SYSTEM, template.render(first)));
    }

    /** The messages that put one turn's task to the model. */
    public List<Message> messages(Task task) {
        return prompt == null
                ? task.messages()
                : List.of(Message.of(Role.USER, prompt.render(task)).with(task.attachments()));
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

    static @Nullable Template template(Options options, String key) {
        return textOrFile(options, key)
                .map(text -> Template.compile(text, options, options.has(key) ? key : key + "_file"))
                .orElse(null);
    }
}
