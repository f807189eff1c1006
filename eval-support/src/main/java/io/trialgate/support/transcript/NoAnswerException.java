package io.trialgate.support.transcript;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;

/** A provider's reply, or a row of a batch's results, holds no answer to grade. The message says why. */
public final class NoAnswerException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    NoAnswerException(String why) {
        super(why);
    }

    /** Adds the kind of error, but not its message, which may quote a key. */
    static NoAnswerException failed(String why, Value error) {
        Value innermost = error;
        while (innermost.get("error").isObject()) {
            innermost = innermost.get("error");
        }
        Value kind = KeyAliases.of("code", "status", "type").in(innermost);
        return new NoAnswerException(why + (kind.isMissing() ? "" : " (" + Words.shorten(kind.text(), 64) + ")"));
    }
}
