package io.trialgate.domain;

/** What ended a conversation. */
public enum Ending {
    /** Its input, or its last scripted turn, was answered. */
    SCRIPT,
    /** The simulated user stopped. */
    USER,
    /** The target called a tool that ends it. */
    TOOL
}
