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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers MCP's messages from an attempt's tools. No message depends on an earlier one. Thread-safe. */
final class McpProtocol {
    private static final String VERSION = "2026-07-28";

    /** The versions that begin with a handshake, the newest first. */
    static final List<String> LEGACY_VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    static final List<String> VERSIONS =
            Stream.concat(Stream.of(VERSION), LEGACY_VERSIONS.stream()).toList();
    static final String HANDSHAKE = "initialize";
    static final String CALL = "tools/call";

    private static final Value EMPTY = Value.object().build();
    private static final Value CAPABILITIES = Value.object().put("tools", EMPTY).build();
    private static final Value SERVER =
            Value.object().put("name", "trialgate").put("version", "1").build();

    private final Attempt attempt;
    private volatile @Nullable RuntimeException crash;

    McpProtocol(Attempt attempt) {
        this.attempt = attempt;
    }

    static boolean isNotification(Value message) {
        return message.get("id").isMissing() && message.get("method").text().startsWith("notifications/");
    }

    /** Takes one message of the current version. Missing if it needs no answer. */
    Value answer(Value message) throws InterruptedException {
        Value answer = answerOne(message);
        if (!answer.get("result").isObject()) {
            return answer;
        }
        return result(
                answer.get("id"),
                answer.get("result").toBuilder()
                        .put("resultType", "complete")
                        .put("_meta", Value.from(Map.of("io.modelcontextprotocol/serverInfo", SERVER)))
                        .build());
    }

    /** Takes one message or a batch of an earlier version. Missing if they need no answer. */
    Value answerLegacy(Value message) throws InterruptedException {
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

    /** Has the attempt judge a call that could not be read. It is not carried out, since its arguments are no object. */
    void reportUnread(String tool, String why) throws InterruptedException {
        var unused = call(Value.NULL, Value.of(tool), Value.of(why));
    }

    /** The same for a message that is refused, if it asked for a tool. Trying is the violation. */
    void reportIfCall(Value refused) throws InterruptedException {
        Value tool = refused.get("params").get("name");
        if (refused.get("method").text().equals(CALL) && tool.isText()) {
            reportUnread(tool.text(), "a malformed request");
        }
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
        if (isNotification(message)) {
            return Value.MISSING;
        } else if (!message.get("method").isText() || !(id.isText() || id.isNumber())) {
            reportIfCall(message);
            return RpcError.INVALID_REQUEST.reply(Value.NULL, "a request is an object with an id and a method");
        }
        Value params = message.get("params");
        return switch (method) {
            case HANDSHAKE ->
                result(id, initializeResult(params.get("protocolVersion").text()));
            case "ping" -> result(id, EMPTY);
            case "server/discover" -> result(id, discoverResult());
            case "tools/list" -> result(id, tools());
            case CALL -> call(id, params.get("name"), params.get("arguments"));
            default -> RpcError.METHOD_NOT_FOUND.reply(id, "there is no method " + Words.quote(method));
        };
    }

    private static Value initializeResult(String wanted) {
        return Value.object()
                .put("protocolVersion", LEGACY_VERSIONS.contains(wanted) ? wanted : LEGACY_VERSIONS.get(0))
                .put("capabilities", CAPABILITIES)
                .put("serverInfo", SERVER)
                .build();
    }

    private static Value discoverResult() {
        return uncached()
                .put("supportedVersions", Value.from(VERSIONS))
                .put("capabilities", CAPABILITIES)
                .build();
    }

    private Value tools() {
        return uncached()
                .put(
                        "tools",
                        Value.list(attempt.tools().stream()
                                .map(McpProtocol::describe)
                                .toList()))
                .build();
    }

    /** Starts a result that a client must not keep, since the next attempt may have other tools. */
    private static Value.Builder uncached() {
        return Value.object().put("ttlMs", 0).put("cacheScope", "private");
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

    private static Value result(Value id, Value result) {
        return Value.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put("result", result)
                .build();
    }
}
