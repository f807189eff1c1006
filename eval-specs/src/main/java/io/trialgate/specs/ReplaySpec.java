package io.trialgate.specs;

import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import java.util.Map;

/** The options of recorded tool results as the environment. */
public final class ReplaySpec extends TypedSpec<ReplaySpec> {
    ReplaySpec(Spec keys) {
        super(keys, ReplaySpec::new);
    }

    /** Adds a recorded call, for the cases that have none of their own. */
    public ReplaySpec call(String tool, Map<String, ?> arguments, Object result) {
        return withItem(
                "fixture",
                Value.object()
                        .put("name", tool)
                        .put("arguments", Value.from(arguments))
                        .put("result", Value.from(result))
                        .build());
    }
}
