package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.List;
import java.util.function.Function;

/** The options that every target and every model has. */
public abstract class TargetSpec<S extends TargetSpec<S>> extends TypedSpec<S> {
    TargetSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** Adds a name and a value by which the build is recognised, such as a commit. */
    public S identity(String name, String value) {
        return withEntry("identity", name, value);
    }

    /** The files and folders whose content identifies the build. */
    public S files(String... paths) {
        return with("files", List.of(paths));
    }

    /** What a million input tokens and a million output tokens cost. */
    public S price(double input, double output) {
        return price(input).withEntry("price", "output", output);
    }

    /** What a million tokens cost at an embedding model, which has no output tokens. */
    public S price(double input) {
        return withEntry("price", "input", input);
    }

    /** What a million cached input tokens cost. By default, as much as other input. */
    public S cachedInputPrice(double price) {
        return withEntry("price", "cached_input", price);
    }

    /**
     * What a million input tokens cost that are written to the provider's cache. By default, as much as other input.
     */
    public S cacheWritePrice(double price) {
        return withEntry("price", "cache_write", price);
    }
}
