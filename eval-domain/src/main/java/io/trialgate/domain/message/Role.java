package io.trialgate.domain.message;

/** Who a message is from. */
public enum Role {
    SYSTEM,
    DEVELOPER,
    USER,
    ASSISTANT,
    TOOL,
    /** A role that a case's input states and Trialgate does not know. {@link Message#roleName} gives it. */
    OTHER;

    /** True for the roles that give a model its instructions. */
    public boolean isInstruction() {
        return this == SYSTEM || this == DEVELOPER;
    }
}
