package io.trialgate.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request.
 *
 * @param afterwards runs once the answer has been sent
 */
record Reply(int status, String type, ByteSource body, Runnable afterwards) {
    static Reply text(int status, String type, String text) {
        return new Reply(status, type + "; charset=utf-8", ByteSource.wrap(text.getBytes(UTF_8)), () -> {});
    }

    static Reply bytes(String type, byte[] content) {
        return new Reply(200, type, ByteSource.wrap(content), () -> {});
    }

    static Reply json(Value body) {
        return text(200, "application/json", Json.write(body));
    }

    /** A refusal as JSON, for a script to show. */
    static Reply refusal(int status, @Nullable String why) {
        return json(Value.object().put("error", why).build()).withStatus(status);
    }

    Reply withStatus(int other) {
        return new Reply(other, type, body, afterwards);
    }

    Reply then(Runnable action) {
        return new Reply(status, type, body, action);
    }
}
