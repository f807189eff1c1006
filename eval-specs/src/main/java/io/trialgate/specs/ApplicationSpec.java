package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.function.Function;

/** The options that say how the reply of a service or a program is read. */
public abstract class ApplicationSpec<S extends ApplicationSpec<S>> extends LiveSpec<S> {
    ApplicationSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** A JSON Pointer to the answer in the reply. With no pointer at all, the whole reply is the output. */
    public S outputAt(String pointer) {
        return with("output", pointer);
    }

    /** A JSON Pointer to the transcript in the reply. */
    public S messagesAt(String pointer) {
        return with("messages", pointer);
    }

    /** A JSON Pointer to the sources that were looked up. */
    public S retrievedAt(String pointer) {
        return with("retrieved", pointer);
    }

    /** A JSON Pointer to the tokens and the cost. */
    public S usageAt(String pointer) {
        return with("usage", pointer);
    }

    /** A JSON Pointer to anything else to grade. */
    public S detailsAt(String pointer) {
        return with("details", pointer);
    }

    /** A pattern that marks a tool's result in the transcript as failed. */
    public S toolError(String pattern) {
        return with("tool_error", pattern);
    }
}
