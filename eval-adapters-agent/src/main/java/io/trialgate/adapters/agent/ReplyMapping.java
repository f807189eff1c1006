package io.trialgate.adapters.agent;

import io.trialgate.domain.Response;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import io.trialgate.support.transcript.NoAnswerException;
import io.trialgate.support.transcript.ResponseParts;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the parts of a response stand in what a service or a program replied. Thread-safe. */
public final class ReplyMapping {
    private static final String OUTPUT = "output";
    private static final String MESSAGES = "messages";
    private static final List<String> PARTS = List.of(OUTPUT, MESSAGES, "retrieved", "usage", "details");

    private final Map<String, Pointer> pointers;
    private final @Nullable BoundedPattern toolError;

    private ReplyMapping(Map<String, Pointer> pointers, @Nullable BoundedPattern toolError) {
        this.pointers = pointers;
        this.toolError = toolError;
    }

    /**
     * Reads the pointers {@code output}, {@code messages}, {@code retrieved}, {@code usage} and {@code details}, and
     * the pattern {@code tool_error}. All are optional.
     */
    public static ReplyMapping read(Options options) {
        Map<String, Pointer> pointers = new HashMap<>();
        for (String part : PARTS) {
            options.parsed(part, Pointer::parse).ifPresent(pointer -> pointers.put(part, pointer));
        }
        BoundedPattern toolError =
                options.parsed("tool_error", BoundedPattern::compile).orElse(null);
        if (toolError != null && !options.has(MESSAGES) && !options.has(OUTPUT)) {
            options.problem("tool_error", "tool_error: there is no transcript to apply it to; add 'messages'");
        }
        return new ReplyMapping(Map.copyOf(pointers), toolError);
    }

    /** Whether any pointer is given, so that a reply has to be JSON. */
    boolean readsJson() {
        return !pointers.isEmpty();
    }

    /** Whether a reply brings a transcript, and so the calls of the target's own tools. */
    public boolean readsMessages() {
        return pointers.containsKey(MESSAGES);
    }

    /**
     * Makes the response. With neither {@code output} nor {@code messages}, the whole body is the output. An
     * output that is a conversation or a provider's reply gives its last assistant text.
     *
     * @throws Failure the target's, if the reply is not what the pointers describe
     */
    public Response response(String body) throws Failure {
        Value reply = readsJson() ? parse(body) : Value.MISSING;
        Value messages = find(MESSAGES, reply);
        if (readsMessages() && messages.isAbsent()) {
            throw lacking(MESSAGES, body);
        }
        Value output = find(OUTPUT, reply);
        // An agent that only called tools may state a null output beside its transcript.
        if (pointers.containsKey(OUTPUT) && (messages.isAbsent() ? output.isAbsent() : output.isMissing())) {
            throw lacking(OUTPUT, body);
        }
        try {
            return new ResponseParts(
                            output.isAbsent() && messages.isAbsent() ? Value.of(body) : output,
                            messages,
                            find("retrieved", reply),
                            find("usage", reply),
                            find("details", reply))
                    .assemble(toolError, null);
        } catch (NoAnswerException e) {
            throw Failure.target("there is no answer: " + e.getMessage());
        } catch (IllegalArgumentException e) {
            throw Failure.target("the reply is malformed in its " + e.getMessage());
        }
    }

    private Value find(String part, Value reply) {
        Pointer pointer = pointers.get(part);
        return pointer == null ? Value.MISSING : pointer.find(reply);
    }

    private static Value parse(String body) throws Failure {
        byte[] utf8 = body.getBytes(StandardCharsets.UTF_8);
        try {
            return Json.parse(utf8);
        } catch (Json.MalformedException e) {
            // The parser quotes a piece of a word, which could be a piece of a secret.
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^(Unrecognized token).*", "$1");
            throw Failure.target(
                    "the reply is not JSON (line " + e.line() + ": " + cause + "): " + HttpReply.excerpt(body));
        }
    }

    private Failure lacking(String part, String body) {
        return Failure.target(
                "the reply has no " + part + " at " + pointers.get(part) + ": " + HttpReply.excerpt(body));
    }
}
