package io.trialgate.ports;

import io.trialgate.domain.Finish;
import io.trialgate.domain.Usage;
import io.trialgate.domain.value.Value;
import java.util.List;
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
     * What a model is asked.
     *
     * @param messages in OpenAI chat form; an earlier reply's {@link Reply#message} comes back as it was given
     * @param format null for free text
     */
    record Request(
            List<Value> messages,
            List<Tool> tools,
            @Nullable Format format) {
        public Request {
            messages = List.copyOf(messages);
            tools = List.copyOf(tools);
        }

        public static Request of(List<Value> messages) {
            return new Request(messages, List.of(), null);
        }
    }

    /** A tool that the model may call, with the JSON Schema of its arguments. */
    record Tool(String name, String description, Value parameters) {}

    /** Asks for JSON that is valid against a schema. */
    record Format(String name, Value schema) {}

    /**
     * What a model answered.
     *
     * @param message the assistant's message in OpenAI chat form, with any tool calls, and with whatever the provider
     *     needs back in later turns
     * @param text the answer, with no reasoning in it
     * @param reasoning empty if none was disclosed
     * @param usage null if none was reported
     * @param revision the model as the provider names it in its reply; null if it does not
     */
    record Reply(
            Value message,
            String text,
            String reasoning,
            Finish finish,
            @Nullable Usage usage,
            @Nullable String revision) {
        /** A complete answer in plain text. */
        public static Reply of(String text) {
            return new Reply(
                    Value.object().put("role", "assistant").put("content", text).build(),
                    text,
                    "",
                    Finish.COMPLETE,
                    null,
                    null);
        }

        public Reply withUsage(Usage usage) {
            return new Reply(message, text, reasoning, finish, usage, revision);
        }
    }
}
