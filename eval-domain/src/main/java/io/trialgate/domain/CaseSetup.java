package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * A case's own settings for the environment that an agent works in.
 *
 * @param fixture its own initial state, in the environment's terms; missing for the eval's
 * @param permissions which narrow the suite's
 * @param tools a list of the tools that only this case offers to a model whose calls are not carried out; missing for none
 */
public record CaseSetup(Value fixture, Permissions permissions, List<ToolFault> faults, Value tools) {
    public static final CaseSetup NONE = new CaseSetup(Value.MISSING, Permissions.UNLIMITED, List.of());

    public CaseSetup {
        fixture = fixture.isAbsent() ? Value.MISSING : fixture;
        faults = List.copyOf(faults);
        tools = tools.oneOrMany().isEmpty() ? Value.MISSING : Value.list(tools.oneOrMany());
    }

    /** A setup with no tools of its own. */
    public CaseSetup(Value fixture, Permissions permissions, List<ToolFault> faults) {
        this(fixture, permissions, faults, Value.MISSING);
    }

    /** Reads {@code fixture}, {@code faults}, {@code tools} and the permissions' keys. Throws {@link IllegalArgumentException}. */
    public static CaseSetup from(Value keys) {
        return keys.fields().isEmpty()
                ? NONE
                : new CaseSetup(
                        keys.get("fixture"),
                        Permissions.from(keys),
                        keys.get("faults").oneOrMany().stream()
                                .map(ToolFault::from)
                                .toList(),
                        keys.get("tools"));
    }

    /** The setup as an eval file writes it; missing if it is empty. */
    public Value toValue() {
        return fixture.isMissing() && permissions.areUnlimited() && faults.isEmpty() && tools.isMissing()
                ? Value.MISSING
                : permissions.toValue().toBuilder()
                        .put("fixture", fixture)
                        .put("tools", tools)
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
