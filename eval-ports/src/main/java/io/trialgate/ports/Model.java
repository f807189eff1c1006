package io.trialgate.ports;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Part;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Value;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A language model. It is called from many threads. */
@FunctionalInterface
public interface Model {
    /**
     * Asks once. Retries, the cache and prices are the runtime's, and so is the deadline: it interrupts the thread, and
     * the call must then end promptly.
     *
     * @throws Failure whose kind says whose fault it was, and whether trying again can help
     */
    Reply complete(Request request) throws Failure, InterruptedException;

    /**
     * What it carries between Trialgate and its provider. By default that is all but attachments. A request that needs
     * anything else is never made, and the model contract tests each feature that is declared.
     */
    default Set<Feature> features() {
        return EnumSet.complementOf(EnumSet.of(Feature.ATTACHMENTS));
    }

    /** False if no reply will have a {@link Reply#firstToken}. A rule on that time is then refused before the run. */
    default boolean mayStream() {
        return true;
    }

    /** Something beyond one message of text and its answer. */
    enum Feature {
        SYSTEM_MESSAGES,
        /** Earlier messages of the user's and of its own. */
        HISTORY,
        /** It offers tools, and passes on their calls and results. */
        TOOLS,
        /** It passes on a request's {@link Format}. */
        FORMAT,
        USAGE,
        /** It tells a reply that was cut off from a complete one. */
        STOP_REASON,
        /** It sends the content of a {@link Part.Media#attachment}. */
        ATTACHMENTS
    }

    /**
     * What a model is asked.
     *
     * @param messages the conversation so far; an earlier reply's {@link Reply#message} comes back as it was given
     * @param format null for free text
     */
    record Request(
            List<Message> messages,
            List<Tool> tools,
            @Nullable Format format) {
        public Request {
            messages = List.copyOf(messages);
            tools = List.copyOf(tools);
        }

        /** Takes the messages in OpenAI's chat form. */
        public Request(Collection<Value> messages, List<Tool> tools, @Nullable Format format) {
            this(messages.stream().map(Message::from).toList(), tools, format);
        }

        /** A request for free text, with no tools. */
        public static Request of(List<Message> messages) {
            return new Request(messages, List.of(), null);
        }

        /** The features without which it would be another request. A format is only a wish, as replies are checked anyway. */
        public Set<Feature> needs() {
            Set<Feature> needs = tools.isEmpty() ? EnumSet.noneOf(Feature.class) : EnumSet.of(Feature.TOOLS);
            for (Message message : messages) {
                if (message.role().isInstruction()) {
                    needs.add(Feature.SYSTEM_MESSAGES);
                } else if (message.role() == Role.ASSISTANT) {
                    needs.add(Feature.HISTORY);
                }
                if (message.parts(Part.Media.class).stream().anyMatch(part -> part.attachment() != null)) {
                    needs.add(Feature.ATTACHMENTS);
                }
            }
            return needs;
        }
    }

    /** A tool that the model may call, with the JSON Schema of its arguments. */
    record Tool(String name, String description, Value parameters) {}

    /** Asks for JSON that is valid against a schema. */
    record Format(String name, Value schema) {}

    /**
     * What a model answered.
     *
     * @param message the assistant's message: its text, reasoning and tool calls, and whatever the provider needs back in later turns
     * @param usage null if none was reported
     * @param revision the model as the provider names it in its reply; null if it does not
     * @param firstToken for a streamed reply, the time from sending the request to the first piece of its text, or to
     *     its end if it has none; null if it was not streamed
     */
    record Reply(
            Message message,
            Finish finish,
            @Nullable Usage usage,
            @Nullable String revision,
            @Nullable Duration firstToken) {
        public Reply {
            if (firstToken != null && firstToken.isNegative()) {
                throw new IllegalArgumentException("the time to the first token is negative");
            }
        }

        /** A reply that was not streamed. */
        public Reply(Message message, Finish finish, @Nullable Usage usage, @Nullable String revision) {
            this(message, finish, usage, revision, null);
        }

        /** A complete answer in plain text. */
        public static Reply of(String text) {
            return of(Message.of(Role.ASSISTANT, text));
        }

        /** A complete reply, which may call tools. */
        public static Reply of(Message message) {
            return new Reply(message, Finish.COMPLETE, null, null);
        }

        /** The answer, with no reasoning in it. */
        public String text() {
            return message.text();
        }

        /** The model's reasoning; empty if none was disclosed. */
        public String reasoning() {
            return message.reasoning();
        }

        /** The calls that the model asks to have carried out. */
        public List<Part.ToolCall> toolCalls() {
            return message.parts(Part.ToolCall.class);
        }

        /** A copy with the tokens that it took. */
        public Reply withUsage(Usage usage) {
            return new Reply(message, finish, usage, revision, firstToken);
        }

        /** A copy with the time until its first token arrived. */
        public Reply withFirstToken(Duration firstToken) {
            return new Reply(message, finish, usage, revision, firstToken);
        }
    }
}
