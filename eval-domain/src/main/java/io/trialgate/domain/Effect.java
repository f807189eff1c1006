package io.trialgate.domain;

/** What a tool does to the world. */
public enum Effect {
    READ,
    WRITE,
    /** It reaches someone outside, as an e-mail does. */
    SEND
}
