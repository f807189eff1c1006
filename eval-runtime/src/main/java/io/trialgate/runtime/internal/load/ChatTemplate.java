package io.trialgate.runtime.internal.load;

import com.google.common.collect.Lists;
import io.trialgate.domain.Task;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import io.trialgate.support.text.InputUse;
import io.trialgate.support.text.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a model is sent for a task, from the target's keys {@code system}, {@code prompt} and {@code messages}. Thread-safe. */
public final class ChatTemplate {
    private static final String MESSAGES = "messages";

    /** The messages that are sent once, before the first turn. */
    private final List<MessageTemplate> opening;

    /** The user's message in each turn; null if the task is sent as it is. */
    private final @Nullable MessageTemplate turn;

    private ChatTemplate(List<MessageTemplate> opening, @Nullable MessageTemplate turn) {
        this.opening = List.copyOf(opening);
        this.turn = turn;
    }

    static ChatTemplate read(Options options) {
        List<MessageTemplate> opening = new ArrayList<>();
        MessageTemplate.read(options, "system", Role.SYSTEM).ifPresent(opening::add);
        MessageTemplate prompt =
                MessageTemplate.read(options, "prompt", Role.USER).orElse(null);
        if (!options.has(MESSAGES)) {
            return new ChatTemplate(opening, prompt);
        }
        List<MessageTemplate> messages = readMessages(options);
        MessageTemplate last = messages.get(messages.size() - 1);
        if (prompt != null) {
            options.problem(MESSAGES, "give 'messages' or a prompt, not both; the last of the messages is the prompt");
        } else if (!opening.isEmpty()
                && messages.stream().anyMatch(each -> each.role().isInstruction())) {
            options.problem(MESSAGES, "there is a system message both in 'messages' and in 'system'; keep one");
        } else if (last.role() != Role.USER) {
            options.problem(MESSAGES, "messages: the last one is what the model answers, so its role must be 'user'");
        }
        opening.addAll(messages.subList(0, messages.size() - 1));
        return new ChatTemplate(opening, last);
    }

    /** The manifest holds the messages alike, whether they were written in place or in a file. */
    private static List<MessageTemplate> readMessages(Options options) {
        Spec written = options.value(MESSAGES).isText() ? readFile(options) : options.spec(MESSAGES);
        if (written.value().items().isEmpty()) {
            throw options.refuse(
                    MESSAGES,
                    "messages: expected a list such as [{role: user, content: \"{{input}}\"}], or a JSON or YAML file that holds one");
        }
        List<MessageTemplate> messages = new ArrayList<>();
        for (Spec each : written.oneOrMany()) {
            options.loading().read(each, MessageTemplate::read).ifPresent(messages::add);
        }
        if (messages.size() < written.value().items().size()) {
            throw InvalidInputException.alreadyReported();
        }
        options.describe(MESSAGES, Value.list(Lists.transform(messages, MessageTemplate::description)));
        return messages;
    }

    private static Spec readFile(Options options) {
        // Reading the text first reports a file that is missing or too large at the key that names it.
        var unused = options.required(MESSAGES, options::fileText);
        return Locations.eval(
                options.required(MESSAGES, options::path),
                List.of(),
                options.loading().plugins());
    }

    /** Throws an {@link IllegalArgumentException} if the templates do not fit the task of a turn, or would not pass it on. */
    void check(Task task, boolean firstTurn) {
        List<Template> templates = Stream.concat(firstTurn ? opening.stream() : Stream.empty(), Stream.ofNullable(turn))
                .flatMap(message -> message.content().templates().stream())
                .toList();
        templates.forEach(template -> template.render(task));
        if (turn != null) {
            InputUse.require(templates, task);
        }
    }

    /** The system message and any examples, for a conversation that begins with this task. */
    public List<Message> opening(Task first) {
        return opening.stream().map(message -> message.render(first)).toList();
    }

    /** The messages that put one turn's task to the model. */
    public List<Message> turn(Task task) {
        return turn == null ? task.messages() : List.of(turn.render(task).with(task.attachments()));
    }
}
