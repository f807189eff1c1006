package io.trialgate.adapters.file.cases;

import io.trialgate.ports.Options;
import io.trialgate.ports.Recording;
import io.trialgate.ports.RecordingProvider;
import io.trialgate.ports.VersionedProvider;

/** Provides the target whose responses stand in the cases' rows, or in a file beside them. */
public final class RecordedTargetProvider extends VersionedProvider<Recording> implements RecordingProvider {
    public RecordedTargetProvider() {
        super("recorded", "1");
    }

    @Override
    public Recording create(Options options) {
        return new RecordedTarget(options);
    }
}
