package io.trialgate.runtime.internal.traces;

/** Why a trace gave no case. */
enum Omission {
    FILTERED("outside the filters"),
    NOT_GEN_AI("with no GenAI span"),
    NO_INPUT(
            "with no text from a user (instrumentations record messages only when told to capture content, and can be told to hide them)"),
    GARBLED(
            "whose messages hold images or other media, are in an unknown form, or are not valid JSON (an attribute length limit cuts them short)"),
    TOO_LARGE("with more than 16 MB of spans and conversation"),
    DUPLICATE("with the same input as an earlier one"),
    NOT_SAMPLED("outside the sample");

    final String phrase;

    Omission(String phrase) {
        this.phrase = phrase;
    }
}
