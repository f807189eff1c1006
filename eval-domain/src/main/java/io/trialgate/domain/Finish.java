package io.trialgate.domain;

/** How a model's reply ended. */
public enum Finish {
    COMPLETE,
    /** A limit on tokens or a content filter ended it early, or it holds thinking and no answer. */
    CUT_OFF,
    /** The model declined, and the text says so. */
    REFUSED
}
