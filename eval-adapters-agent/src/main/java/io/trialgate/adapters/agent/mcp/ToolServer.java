package io.trialgate.adapters.agent.mcp;

import io.trialgate.adapters.agent.TurnRequest;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import org.jspecify.annotations.Nullable;

/** Serves an attempt's tools over MCP for the length of a session, and tells a program or a service where they are. */
public final class ToolServer implements Target.Session {
    public static final String TOOLS_URL = "tools_url";
    public static final String WORKDIR = "workdir";

    private final Attempt attempt;
    private final @Nullable McpEndpoint endpoint;
    private final Value access;
    private final Action action;

    /** Gives one turn to the program or service. */
    @FunctionalInterface
    public interface Action {
        Response reply(TurnRequest request) throws Failure, InterruptedException;

        /** Called once the session is over and its tools are no longer served. */
        default void close() {}
    }

    /** Opens a port, if the attempt has tools. */
    public ToolServer(Attempt attempt, Action action) throws Failure {
        String folder =
                attempt.workdir().map(path -> path.toAbsolutePath().toString()).orElse(null);
        this.attempt = attempt;
        this.action = action;
        this.endpoint = attempt.tools().isEmpty() ? null : McpEndpoint.open(attempt);
        this.access = Value.object()
                .put(WORKDIR, folder)
                .put(TOOLS_URL, endpoint == null ? null : endpoint.url())
                .build();
    }

    @Override
    public Response reply(Task task) throws Failure, InterruptedException {
        return action.reply(TurnRequest.of(task, attempt, access));
    }

    /** Once this returns, no tool call is under way and none can arrive. */
    @Override
    public void finish() throws Failure, InterruptedException {
        if (endpoint != null) {
            endpoint.finish();
        }
    }

    @Override
    public void close() {
        if (endpoint != null) {
            endpoint.close();
        }
        action.close();
    }
}
