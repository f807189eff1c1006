package io.trialgate.domain.internal.release;

/** A case of a suite. */
public record CaseName(String suite, String id) {
    @Override
    public String toString() {
        return suite + "/" + id;
    }
}
