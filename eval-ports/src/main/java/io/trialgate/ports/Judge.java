package io.trialgate.ports;

import io.trialgate.domain.value.Value;

/**
 * The model that a grader asks, from {@link Options#judge}. Pass it to {@link TrialView#ask}, which adds retries, the
 * cache and the price.
 */
public interface Judge {
    /** The model and its parameters, as the manifest holds them. */
    Value description();

    /** False if a request that holds attachments cannot be sent to it. */
    default boolean acceptsAttachments() {
        return true;
    }
}
