package io.trialgate.ports;

import io.trialgate.domain.value.Value;

/**
 * A model as a grader has it, from {@link Options#judge}: with its retries, deadline and price. Ask it through
 * {@link TrialView#ask}, so that what it costs is counted.
 */
public interface Judge extends Model {
    /** The model and its parameters, as the manifest holds them. */
    Value description();
}
