package com.acme;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.message.Message;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.support.http.HttpEndpoint;
import io.trialgate.support.http.HttpReply;
import io.trialgate.ports.Model;

/** A made-up protocol: the request and the reply are both {@code {"text": …}}. */
record AcmeModel(HttpEndpoint endpoint) implements Model {
    @Override
    public Reply complete(Request request) throws Failure, InterruptedException {
        if (!request.tools().isEmpty() || request.format() != null) {
            throw Failure.fatal("Acme has no tools and no structured output");
        }
        String prompt = request.messages().stream()
                .map(Message::text)
                .collect(joining("\n\n"));
        HttpReply reply = endpoint.post(Value.object().put("text", prompt).build());
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        Value answer = reply.json().get("text");
        if (!answer.isText()) {
            throw Failure.environment("Acme's reply has no text");
        }
        return Reply.of(answer.text());
    }

    /** The kind decides whether the trial fails, is tried again, or stops the run. */
    private static Failure failure(HttpReply reply) {
        return switch (reply.status()) {
            case 401, 403 -> Failure.fatal("Acme refused the key; check headers_env");
            case 413 -> Failure.target("the prompt is longer than Acme's context");
            case 429 -> Failure.throttled("Acme's rate limit was reached").withRetryAfter(reply.retryAfter());
            default -> Failure.environment("Acme replied with HTTP " + reply.status());
        };
    }
}
