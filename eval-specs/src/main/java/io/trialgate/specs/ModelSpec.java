package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The options that every model has. One that does not fit the model's role is refused when the eval is built. */
public abstract class ModelSpec<S extends ModelSpec<S>> extends LiveSpec<S> {
    ModelSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** How long one whole reply may take. By default, five minutes. */
    public S requestTimeout(Duration timeout) {
        return withTime("request_timeout", timeout);
    }

    /** A target's system message, or the prompt that replaces a simulated user's built-in one. */
    public S system(String message) {
        return with("system", message);
    }

    /** Reads the {@link #system} message from a file, or from {@code classpath:NAME}. */
    public S systemFile(String path) {
        return with("system_file", path);
    }

    /** For a target: a Mustache template over the input, which makes the user's message. */
    public S prompt(String template) {
        return with("prompt", template);
    }

    /** Reads the {@link #prompt} from a file, or from {@code classpath:NAME}. */
    public S promptFile(String path) {
        return with("prompt_file", path);
    }

    /**
     * For a target: adds a message to the chat template that stands in place of a {@link #prompt}. The last is the user's.
     *
     * @param role {@code system}, {@code developer}, {@code user} or {@code assistant}
     */
    public S message(String role, String template) {
        return withItem("messages", Map.of("role", role, "content", template));
    }

    /** Reads the chat template's {@link #message}s from a JSON or YAML file, or from {@code classpath:NAME}. */
    public S messagesFile(String path) {
        return with("messages", path);
    }

    /**
     * The most replies of a target to one message while it calls tools (25), or the most messages of a simulated user
     * (20).
     */
    public S maxTurns(int turns) {
        return with("max_turns", turns);
    }

    /** For a target: its first reply ends the trial, and the tool calls in that are graded and not carried out. */
    public S withoutCallingTools() {
        return with("call_tools", false);
    }

    /**
     * For a simulated user: a message that holds one of these ends the conversation. By default, {@code ###STOP###}.
     */
    public S stopAt(String... texts) {
        return with("stop", List.of(texts));
    }

    /** For a simulated user: adds a grader of whether it kept to its part. Failing it leaves the trial unresolved. */
    public S grader(Spec grader) {
        return withItem("graders", grader);
    }

    /** For an embedding model: the most texts in one request. By default, 64. */
    public S batchSize(int texts) {
        return with("batch_size", texts);
    }
}
