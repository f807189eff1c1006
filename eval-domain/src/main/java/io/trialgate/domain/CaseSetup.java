package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * What a case says of the world that an agent works in.
 *
 * @param fixture its own initial state, in the environment's terms; missing for the eval's
 * @param permissions which narrow the suite's
 */
public record CaseSetup(Value fixture, Permissions permissions, List<ToolFault> faults) {
    public static final CaseSetup NONE = new CaseSetup(Value.MISSING, Permissions.UNLIMITED, List.of());

    public CaseSetup {
        fixture = fixture.isAbsent() ? Value.MISSING : fixture;
        faults = List.copyOf(faults);
    }

    /** Reads {@code fixture}, {@code faults} and the permissions' keys. Throws {@link IllegalArgumentException}. */
    public static CaseSetup from(Value keys) {
        return keys.fields().isEmpty()
                ? NONE
                : new CaseSetup(
                        keys.get("fixture"),
                        Permissions.from(keys),
                        keys.get("faults").oneOrMany().stream()
                                .map(ToolFault::from)
                                .toList());
    }

    /** Missing if it says nothing. */
    public Value toValue() {
        return fixture.isMissing() && permissions.areUnlimited() && faults.isEmpty()
                ? Value.MISSING
                : permissions.toValue().toBuilder()
                        .put("fixture", fixture)
                        .put(
                                "faults",
                                faults.isEmpty()
                                        ? Value.MISSING
                                        : Value.list(faults.stream()
                                                .map(ToolFault::toValue)
                                                .toList()))
                        .build();
    }
}
