package io.trialgate.domain.message;

/** Who a message is from. */
public enum Role {
    SYSTEM,
    DEVELOPER,
    USER,
    ASSISTANT,
    TOOL
}
