package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Json;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;

/** Reads the actual value as JSON, from inside a Markdown fence where {@code allow_fence} permits. */
record JsonReader(boolean allowFence) {
    static JsonReader read(Options options) {
        return new JsonReader(options.flag("allow_fence", false));
    }

    Value actual(TrialView trial) throws Failure {
        Value actual = trial.actual();
        if (trial.isActualAField()) {
            return actual;
        }
        return trial.json(allowFence && actual.isText() ? Value.of(Json.unfenced(actual.text())) : actual);
    }
}
