package io.trialgate.runtime.internal.load;

import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Model;
import io.trialgate.ports.ModelProvider;
import io.trialgate.ports.Options;
import io.trialgate.support.text.Template;
import io.trialgate.support.transcript.Transcript;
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

    /** Throws an {@link IllegalArgumentException} if the templates do not fit the task, or would not pass it on. */
    void check(Task task) {
        List<Template> templates =
                Stream.of(system, prompt).filter(Objects::nonNull).toList();
        templates.forEach(template -> template.render(task));
        if (prompt != null) {
            Template.requireUseOfInput(templates, task);
        }
    }

    /** The messages that it is first given. Throws an {@link IllegalArgumentException} if the template does not fit the task. */
    public List<Message> opening(Task task) {
        return Stream.concat(
                        Stream.ofNullable(system).map(template -> Message.of(Role.SYSTEM, template.render(task))),
                        conversation(task).stream())
                .toList();
    }

    /**
     * The response that a conversation amounts to. The system message is left out of it, as the manifest has that.
     *
     * @param said the model's messages and the tools' results
     * @throws IllegalArgumentException if one of those is malformed
     */
    public Response response(List<Message> opening, List<Message> said, String answer) {
        Transcript transcript = Transcript.read(Message.toValue(said), null);
        List<Message> messages = Stream.concat(
                        opening.stream().skip(system == null ? 0 : 1), transcript.messages().stream())
                .toList();
        return Response.of(answer).withTranscript(messages, transcript.toolCalls());
    }

    private List<Message> conversation(Task task) {
        return prompt == null ? task.messages() : List.of(Message.of(Role.USER, prompt.render(task)));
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

    private static @Nullable Template template(Options options, String key) {
        return textOrFile(options, key)
                .map(text -> Template.compile(text, options, options.has(key) ? key : key + "_file"))
                .orElse(null);
    }
}
