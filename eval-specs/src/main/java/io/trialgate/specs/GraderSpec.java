package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.function.Function;

/** The options that every grader has. */
public abstract class GraderSpec<S extends GraderSpec<S>> extends TypedSpec<S> {
    /** Takes the keys that are set so far, and the subclass's constructor. */
    protected GraderSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** Its name in results and rules. By default, its type. */
    public S named(String name) {
        return with("name", name);
    }

    /** Grades what this JSON Pointer finds in the trial, such as {@code /output/total}. By default, {@code /output}. */
    public S actualAt(String pointer) {
        return with("actual", pointer);
    }

    /** Takes the answer key from this JSON Pointer, such as {@code /expected/total}. By default, {@code /expected}. */
    public S expectedAt(String pointer) {
        return with("expected", pointer);
    }

    /** Uses this answer key for every case, in place of the case's own. */
    public S expecting(Object key) {
        return with("value", key);
    }

    /** Grades only the first group of this pattern's last match. */
    public S extracting(String pattern) {
        return with("extract", pattern);
    }

    /** Swaps pass and fail. */
    public S negated() {
        return with("negate", true);
    }

    /** Takes an output that is one Markdown code block for its content. */
    public S allowingFence() {
        return with("allow_fence", true);
    }

    /** Only reports its grade, which then cannot fail a trial. */
    public S optional() {
        return with("required", false);
    }
}
