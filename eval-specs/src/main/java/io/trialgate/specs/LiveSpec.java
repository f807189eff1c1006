package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import java.util.function.Function;

/** The options of every target and model that is called during a run. */
public abstract class LiveSpec<S extends LiveSpec<S>> extends TargetSpec<S> {
    LiveSpec(Spec keys, Function<Spec, S> constructor) {
        super(keys, constructor);
    }

    /** How many more tries a call gets after an outage. */
    public S retries(int retries) {
        return with("retries", retries);
    }

    /** The most calls to start in a minute. By default, there is no limit. */
    public S requestsPerMinute(int requests) {
        return with("requests_per_minute", requests);
    }
}
