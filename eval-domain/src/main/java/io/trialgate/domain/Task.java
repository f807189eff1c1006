package io.trialgate.domain;

import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;

/**
 * The part of a case that the target may see. It has no path to the answer key.
 *
 * @param input text, chat messages or an object
 */
public record Task(Value input) {
    /** The input as text; JSON if it is not text. */
    public String text() {
        return input.isList() || input.isObject()
                ? JsonWriter.asGiven().value(input).toString()
                : input.text();
    }
}
