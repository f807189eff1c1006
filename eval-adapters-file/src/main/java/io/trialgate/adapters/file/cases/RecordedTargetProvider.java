package io.trialgate.adapters.file.cases;

import io.trialgate.ports.Options;
import io.trialgate.ports.Recording;
import io.trialgate.ports.RecordingProvider;

/** Provides the target whose responses stand in the cases' rows, or in a file beside them. */
public final class RecordedTargetProvider implements RecordingProvider {
    @Override
    public String type() {
        return "recorded";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Recording create(Options options) {
        return new RecordedTarget(options);
    }
}
