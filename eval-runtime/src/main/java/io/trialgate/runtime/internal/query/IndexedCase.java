package io.trialgate.runtime.internal.query;

import io.trialgate.domain.results.Passes;

/** A case of an open run, by its place in its batch. */
record IndexedCase(BatchIndex batch, int place) {
    String suite() {
        return batch.suite.name();
    }

    long id() {
        return batch.id(place);
    }

    Passes passes() {
        return batch.passes(place);
    }

    /** True if both have the same content and graders, so that their results can be compared. */
    boolean isSameTest(IndexedCase other) {
        return batch.content(place) == other.batch.content(other.place)
                && batch.suite.plan().graders().equals(other.batch.suite.plan().graders());
    }
}
