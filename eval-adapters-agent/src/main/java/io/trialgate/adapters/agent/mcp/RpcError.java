package io.trialgate.adapters.agent.mcp;

import io.trialgate.domain.value.Value;

/** The errors of JSON-RPC 2.0, and those that MCP adds. */
enum RpcError {
    PARSE(-32700),
    INVALID_REQUEST(-32600),
    METHOD_NOT_FOUND(-32601),
    INVALID_PARAMS(-32602),
    INTERNAL(-32603),
    HEADER_MISMATCH(-32020),
    UNSUPPORTED_VERSION(-32022);

    private final int code;

    RpcError(int code) {
        this.code = code;
    }

    boolean isIn(Value reply) {
        return reply.at("/error/code").equals(Value.of(code));
    }

    Value reply(Value id, String message) {
        return reply(id, message, Value.MISSING);
    }

    Value reply(Value id, String message, Value data) {
        return Value.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put(
                        "error",
                        Value.object()
                                .put("code", code)
                                .put("message", message)
                                .put("data", data)
                                .build())
                .build();
    }
}
