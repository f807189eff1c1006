package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseLabel;
import org.jspecify.annotations.Nullable;

/** The part of a suite that a figure is about: the cases with a tag, one grader's verdicts, both, or all of it. */
public record Scope(@Nullable String tag, @Nullable String grader) {
    public static final Scope WHOLE = new Scope(null, null);

    public boolean isWhole() {
        return tag == null && grader == null;
    }

    public boolean holds(CaseScore score) {
        return (tag == null || score.tags.contains(tag)) && score.summary(grader) != null;
    }

    /** A tag on either side counts, so that removing a tag cannot hide a regression. The candidate's side is null if it is gone. */
    public boolean holdsPair(CaseScore before, @Nullable CaseScore after) {
        return holds(before) || (after != null && holds(after));
    }

    public boolean hasTagOf(CaseLabel label) {
        return tag == null || label.tags().contains(tag);
    }
}
