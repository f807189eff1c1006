package io.trialgate.ports;

import io.trialgate.domain.value.Value;

/**
 * The model that a grader asks. Pass one from {@link Options#judge} to {@link TrialView#ask}, and one from
 * {@link Options#embedding} to {@link TrialView#embed}. Those add retries, the cache and the price.
 */
public interface Judge {
    /** The model and its parameters, as the manifest holds them. */
    Value description();

    /** False if a request that holds attachments cannot be sent to it. */
    default boolean acceptsAttachments() {
        return true;
    }
}
