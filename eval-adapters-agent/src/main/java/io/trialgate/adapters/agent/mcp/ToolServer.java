package io.trialgate.adapters.agent.mcp;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;

/** Serves an attempt's tools over MCP, and tells a program or a service where they and its folder are. */
public final class ToolServer {
    public static final String TOOLS_URL = "tools_url";
    public static final String WORKDIR = "workdir";

    private ToolServer() {}

    /** Calls the program or service while its tools are served. */
    @FunctionalInterface
    public interface Action<T> {
        /** {@code access} holds {@code tools_url} if the attempt has tools, and {@code workdir} if it has a folder. */
        T use(Value access) throws Failure, InterruptedException;
    }

    /** Runs the action with the tools served. Once this returns or throws, no tool call is under way and none can arrive. */
    public static <T> T serve(Attempt attempt, Action<T> action) throws Failure, InterruptedException {
        Value.Builder access = Value.object();
        attempt.workdir()
                .ifPresent(folder -> access.put(WORKDIR, folder.toAbsolutePath().toString()));
        if (attempt.tools().isEmpty()) {
            return action.use(access.build());
        }
        try (McpEndpoint endpoint = McpEndpoint.open(attempt)) {
            T result;
            try {
                result = action.use(access.put(TOOLS_URL, endpoint.url()).build());
            } catch (Failure failure) {
                endpoint.finish();
                throw failure;
            }
            endpoint.finish();
            return result;
        }
    }

    /** What a program reads, and what a service is sent by default. */
    public static Value request(Task task, Value access) {
        Value.Builder request = Value.object().put("input", task.input());
        access.fields().forEach(request::put);
        return request.build();
    }
}
