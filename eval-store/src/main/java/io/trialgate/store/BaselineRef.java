package io.trialgate.store;

import io.trialgate.domain.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The baseline that a run was given.
 *
 * @param name a run's id or a file's path
 * @param version a digest of its content then; null if that was not recorded
 */
public record BaselineRef(String name, @Nullable String version) {
    /** Its key in the context of a segment. */
    public static final String KEY = "baseline";

    public Value toValue() {
        return Value.object().put("name", name).put("version", version).build();
    }

    static BaselineRef from(Value json) {
        return new BaselineRef(Records.text(json, "name"), Records.optionalText(json, "version"));
    }
}
