package io.trialgate.runtime;

import java.util.List;

/** A run has no promotion that holds. */
public final class NotPromotedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    public NotPromotedException(String run, List<String> reasons) {
        super("run " + run + " has no promotion that holds: " + String.join("; ", reasons));
    }
}
