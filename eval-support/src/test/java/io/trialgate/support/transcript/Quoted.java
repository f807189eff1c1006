package io.trialgate.support.transcript;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;

/** JSON in single quotes, with a backtick for a quote within a text. */
final class Quoted {
    private Quoted() {}

    static Value json(String text) throws Json.MalformedException {
        return Json.parse(text.replace('\'', '"').replace("`", "\\\""));
    }
}
