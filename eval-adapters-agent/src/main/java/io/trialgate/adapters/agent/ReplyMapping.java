package io.trialgate.adapters.agent;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Response;
import io.trialgate.domain.ToolCall;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.support.http.HttpReply;
import io.trialgate.support.json.Json;
import io.trialgate.support.text.BoundedPattern;
import io.trialgate.support.transcript.NoAnswerException;
import io.trialgate.support.transcript.ResponseParts;
import io.trialgate.support.transcript.Transcript;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the parts of a response stand in what a service or a program replied. Thread-safe. */
public final class ReplyMapping {
    /** The parts of a response, each named as its option is. */
    public enum Field {
        OUTPUT,
        MESSAGES,
        RETRIEVED,
        USAGE,
        DETAILS
    }

    /** Finds a field in a whole reply, or joins it from a stream's events. */
    @FunctionalInterface
    public interface Finder {
        /** Returns what stands at the field's pointer; else missing. */
        Value find(Field field, Pointer pointer) throws Failure;
    }

    private static final Set<String> NOTHING = Set.of("", "{}", "[]", "null", "false", "0");

    private final Map<Field, Pointer> pointers;
    private final @Nullable BoundedPattern toolError;

    private ReplyMapping(Map<Field, Pointer> pointers, @Nullable BoundedPattern toolError) {
        this.pointers = pointers;
        this.toolError = toolError;
    }

    /**
     * Reads the pointers {@code output}, {@code messages}, {@code retrieved}, {@code usage} and {@code details}, and
     * the pattern {@code tool_error}. All are optional.
     */
    public static ReplyMapping read(Options options) {
        Map<Field, Pointer> pointers = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            options.parsed(Words.of(field), Pointer::parse).ifPresent(pointer -> pointers.put(field, pointer));
        }
        BoundedPattern toolError =
                options.parsed("tool_error", BoundedPattern::compile).orElse(null);
        if (toolError != null && !options.has("messages") && !options.has("output")) {
            options.problem("tool_error", "tool_error: there is no transcript to apply it to; add 'messages'");
        }
        return new ReplyMapping(pointers, toolError);
    }

    /** The same mapping, where the output is at {@code /output} unless a pointer says where the answer is. */
    public ReplyMapping withOutputKey() {
        Map<Field, Pointer> all = new EnumMap<>(pointers);
        if (!readsMessages()) {
            all.putIfAbsent(Field.OUTPUT, Pointer.ROOT.child("output"));
        }
        return new ReplyMapping(all, toolError);
    }

    /** True if the reply has something where the output should be or, with no pointer to that, the transcript. */
    public boolean findsAnswer(Value reply) {
        Pointer pointer = pointers.get(readsOutput() ? Field.OUTPUT : Field.MESSAGES);
        return pointer != null && !pointer.find(reply).isMissing();
    }

    /** The pointers that are given. */
    public Map<Field, Pointer> pointers() {
        return Collections.unmodifiableMap(pointers);
    }

    /** True if any pointer is given, so that a reply has to be JSON. */
    public boolean readsJson() {
        return !pointers.isEmpty();
    }

    /** True if a pointer says where the output is. */
    public boolean readsOutput() {
        return pointers.containsKey(Field.OUTPUT);
    }

    /** True if a reply brings a transcript, and so the calls of the target's own tools. */
    public boolean readsMessages() {
        return pointers.containsKey(Field.MESSAGES);
    }

    /**
     * Makes the response. With neither {@code output} nor {@code messages}, the whole body is the output. An
     * output that is a conversation or a provider's reply gives its last assistant text.
     *
     * @throws Failure the target's, if the reply is not what the pointers describe
     */
    public Response response(String body) throws Failure {
        if (!readsJson() && TurnRequest.isHandedBack(body)) {
            return Response.of(body);
        }
        Value reply = readsJson() ? parse(body) : Value.MISSING;
        Response response = response(body, (field, pointer) -> pointer.find(reply));
        if (isStated(reply.get("error")) && response.output().text().isBlank()) {
            throw Failure.target("the reply has an error and no answer: "
                            + HttpReply.excerpt(reply.get("error").text()))
                    .withToolCalls(requireNonNullElse(response.toolCalls(), List.of()));
        }
        return response;
    }

    /** Like {@link #response(String)}, with the fields that the finder gives. */
    public Response response(String body, Finder reply) throws Failure {
        Value messages = find(Field.MESSAGES, reply);
        if (readsMessages() && messages.isAbsent()) {
            throw lacking(Field.MESSAGES, body);
        }
        Value output = find(Field.OUTPUT, reply);
        // An agent that only called tools may state a null output beside its transcript.
        if (readsOutput() && (messages.isAbsent() ? output.isAbsent() : output.isMissing())) {
            throw lacking(Field.OUTPUT, body).withToolCalls(Transcript.readableCalls(messages));
        }
        ResponseParts parts = new ResponseParts(
                output.isAbsent() && messages.isAbsent() ? Value.of(body) : output,
                messages,
                find(Field.RETRIEVED, reply),
                find(Field.USAGE, reply),
                find(Field.DETAILS, reply));
        try {
            return parts.assemble(toolError, null);
        } catch (NoAnswerException e) {
            throw Failure.target("there is no answer: " + e.getMessage()).withToolCalls(parts.readableCalls());
        } catch (IllegalArgumentException e) {
            throw Failure.target("the reply is malformed in its " + e.getMessage())
                    .withToolCalls(parts.readableCalls());
        }
    }

    /** True if a field such as {@code error} says anything, unlike an empty text, list or object, false or 0. */
    public static boolean isStated(Value field) {
        return !field.isAbsent() && !NOTHING.contains(field.text().strip());
    }

    /** The calls that the reply of a failed attempt still reports. A forbidden call is a violation even with no answer. */
    public List<ToolCall> readableCalls(String body) {
        try {
            return requireNonNullElse(response(body).toolCalls(), List.of());
        } catch (Failure unreadable) {
            return unreadable.toolCalls();
        }
    }

    private Value find(Field field, Finder reply) throws Failure {
        Pointer pointer = pointers.get(field);
        return pointer == null ? Value.MISSING : reply.find(field, pointer);
    }

    /** Reads a reply. One that is not JSON is the target's failure. */
    public static Value parse(String body) throws Failure {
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

    private Failure lacking(Field field, String body) {
        return Failure.target(
                "the reply has no " + Words.of(field) + " at " + pointers.get(field) + ": " + HttpReply.excerpt(body));
    }
}
