package io.trialgate.adapters.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import io.trialgate.domain.value.Value;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A posted JSON-RPC message with its HTTP headers, which together say which version of MCP it is in. */
record McpRequest(Value message, Headers headers) {
    private static final String VERSION_HEADER = "MCP-Protocol-Version";
    private static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    private static final String CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";

    /** True for a handshake, and for a message that names no version or one that has a handshake. */
    boolean isLegacy() {
        return method().equals(McpProtocol.HANDSHAKE)
                || Stream.of(version(), header(VERSION_HEADER))
                        .allMatch(named -> named.isEmpty() || McpProtocol.LEGACY_VERSIONS.contains(named));
    }

    /** The error with which MCP 2026-07-28 has a server refuse this request, if there is one. */
    Optional<Value> refusal() {
        Value id = message.get("id").isMissing() ? Value.NULL : message.get("id");
        if (!McpProtocol.VERSIONS.contains(version())) {
            return Optional.of(RpcError.UNSUPPORTED_VERSION.reply(
                    id,
                    "the protocol version must be one of " + McpProtocol.VERSIONS,
                    Value.from(Map.of("supported", McpProtocol.VERSIONS, "requested", version()))));
        } else if (message.isList()) {
            return Optional.of(RpcError.INVALID_REQUEST.reply(id, "this version has no batches; post each request"));
        } else if (McpProtocol.isNotification(message)) {
            return Optional.empty();
        } else if (!meta(VERSION_KEY).isText() || !meta(CAPABILITIES_KEY).isObject()) {
            return Optional.of(RpcError.INVALID_PARAMS.reply(
                    id, "params._meta must have " + VERSION_KEY + " and " + CAPABILITIES_KEY));
        }
        return mismatchedHeader()
                .map(name -> RpcError.HEADER_MISMATCH.reply(id, "the header " + name + " must say what the body says"));
    }

    private Optional<String> mismatchedHeader() {
        if (!header(VERSION_HEADER).equals(version())) {
            return Optional.of(VERSION_HEADER);
        } else if (!header("Mcp-Method").equals(method())) {
            return Optional.of("Mcp-Method");
        } else if (method().equals(McpProtocol.CALL) && !namesTool(header("Mcp-Name"))) {
            return Optional.of("Mcp-Name");
        }
        return Optional.empty();
    }

    /** A name that is not plain ASCII comes in Base64. */
    private boolean namesTool(String header) {
        String name = message.at("/params/name").text();
        return header.equals(name)
                || header.equals("=?base64?" + Base64.getEncoder().encodeToString(name.getBytes(UTF_8)) + "?=");
    }

    private String version() {
        return meta(VERSION_KEY).isText() ? meta(VERSION_KEY).text() : header(VERSION_HEADER);
    }

    private String method() {
        return message.get("method").text();
    }

    private Value meta(String key) {
        return message.at("/params/_meta").get(key);
    }

    private String header(String name) {
        return Optional.ofNullable(headers.getFirst(name)).orElse("");
    }
}
