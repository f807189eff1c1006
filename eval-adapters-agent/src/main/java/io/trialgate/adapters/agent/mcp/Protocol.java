package io.trialgate.adapters.agent.mcp;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers MCP's messages from an attempt's tools. No message depends on an earlier one. Thread-safe. */
final class Protocol {
    /** The newest first. */
    static final List<String> VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    private static final String HANDSHAKE = "initialize";
    private static final Value EMPTY = Value.object().build();

    private final Attempt attempt;
    private volatile @Nullable RuntimeException crash;

    Protocol(Attempt attempt) {
        this.attempt = attempt;
    }

    static boolean isHandshake(Value message) {
        return message.get("method").text().equals(HANDSHAKE);
    }

    /** Takes one message or a batch. Missing if they need no answer. */
    Value answer(Value message) throws InterruptedException {
        if (!message.isList() || message.items().isEmpty()) {
            return answerOne(message);
        }
        List<Value> answers = new ArrayList<>();
        for (Value item : message.items()) {
            answers.add(answerOne(item));
        }
        answers.removeIf(Value::isMissing);
        return answers.isEmpty() ? Value.MISSING : Value.list(answers);
    }

    void requireNoCrash() throws Failure {
        if (crash != null) {
            throw Failure.environment("a tool call could not be handled: " + crash)
                    .withoutRetry();
        }
    }

    private Value answerOne(Value message) throws InterruptedException {
        Value id = message.get("id");
        String method = message.get("method").text();
        if (id.isMissing() && method.startsWith("notifications/")) {
            return Value.MISSING;
        } else if (!message.get("method").isText() || !(id.isText() || id.isNumber())) {
            return RpcError.INVALID_REQUEST.reply(Value.NULL, "a request is an object with an id and a method");
        }
        Value params = message.get("params");
        return switch (method) {
            case HANDSHAKE -> result(id, greeting(params.get("protocolVersion").text()));
            case "ping" -> result(id, EMPTY);
            case "tools/list" ->
                result(
                        id,
                        Map.of(
                                "tools",
                                attempt.tools().stream().map(Protocol::describe).toList()));
            case "tools/call" -> call(id, params.get("name"), params.get("arguments"));
            default -> RpcError.METHOD_NOT_FOUND.reply(id, "there is no method " + Words.quote(method));
        };
    }

    private static Map<String, Object> greeting(String wanted) {
        return Map.of(
                "protocolVersion", VERSIONS.contains(wanted) ? wanted : VERSIONS.get(0),
                "capabilities", Map.of("tools", EMPTY),
                "serverInfo", Map.of("name", "trialgate", "version", "1"));
    }

    private static Value describe(Model.Tool tool) {
        return Value.object()
                .put("name", tool.name())
                .put("description", tool.description())
                // Clients refuse a schema that does not state this.
                .put(
                        "inputSchema",
                        tool.parameters().toBuilder().put("type", "object").build())
                .build();
    }

    /** A tool that does not exist is the attempt's to refuse, since asking for it is evidence too. */
    private Value call(Value id, Value name, Value arguments) throws InterruptedException {
        if (!name.isText()) {
            return RpcError.INVALID_PARAMS.reply(id, "params.name must be the name of a tool");
        }
        try {
            ToolResult called = attempt.call(name.text(), arguments.isAbsent() ? EMPTY : arguments);
            Value text = Value.object()
                    .put("type", "text")
                    .put("text", called.text())
                    .build();
            return result(
                    id,
                    Value.object()
                            .put("content", Value.list(List.of(text)))
                            .put("isError", called.failed())
                            .build());
        } catch (RuntimeException e) {
            crash = e;
            return RpcError.INTERNAL.reply(id, "the call could not be handled");
        }
    }

    private static Value result(Value id, Object result) {
        return Value.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put("result", Value.from(result))
                .build();
    }
}
