package io.trialgate.web;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.pages.Links;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.support.json.Json;

/** Why a request that was admitted has no answer. */
record Failure(int status, String heading, String message) {
    static Failure of(Exception cause) {
        String message = requireNonNullElse(cause.getMessage(), cause.toString());
        if (cause instanceof NotFoundException) {
            return new Failure(404, "Not found", message);
        } else if (cause instanceof IllegalArgumentException || cause instanceof Json.MalformedException) {
            return new Failure(400, "Not understood", message);
        } else if (cause instanceof InvalidInputException) {
            return new Failure(500, "This cannot be read", message);
        }
        return new Failure(500, "Something went wrong", message);
    }

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    Reply asPage(Links links) {
        return new Shell(links)
                .crumb(heading, null)
                .around(html -> JtefailureGenerated.render(html, null, this, links))
                .withStatus(status);
    }

    Reply asJson() {
        return Reply.refusal(status, message);
    }
}
