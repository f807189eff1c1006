package io.trialgate.support.provider;

import io.trialgate.domain.value.Value;

/** What an adapter tells its user to do about an error that stops the run. */
@FunctionalInterface
public interface ErrorAdvice {
    /** For a model or a path that was not found, such as "check model, and base_url, which usually ends in /v1". */
    String forAddress();

    /**
     * For a setting that the server refused.
     *
     * @param clues the error's code, type and message, in lower case
     * @param sent the request's body
     */
    default String forSetting(String clues, Value sent) {
        return "change it in the eval file";
    }
}
