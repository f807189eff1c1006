package io.trialgate.domain.internal.results;

import org.jspecify.annotations.Nullable;

/** The part of a suite that a figure is about: the cases with a tag, one grader's verdicts, both, or all of it. */
public record Scope(@Nullable String tag, @Nullable String grader) {
    public static final Scope WHOLE = new Scope(null, null);

    public boolean isWhole() {
        return tag == null && grader == null;
    }
}
