package io.trialgate.adapters.agent.server;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Sets;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Pointer;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.ToolResult;
import io.trialgate.support.json.StateChanges;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt's MCP server. It finds changes by comparing what the state tool returns. */
final class McpInstance implements Environment.Instance {
    private final ServerConnection server;
    private final TempFolders.Folder folder;
    private final @Nullable String stateTool;
    private volatile Map<String, Value> tools = Map.of();
    /** The state when changes were last reported. */
    private volatile Value reported = Value.MISSING;

    private volatile boolean calledSinceReport;

    McpInstance(ServerConnection server, TempFolders.Folder folder, @Nullable String stateTool) {
        this.server = server;
        this.folder = folder;
        this.stateTool = stateTool;
    }

    /** Shakes hands with the server, and returns its tools. */
    Map<String, Value> connect() throws Failure {
        server.initialize();
        return server.listTools();
    }

    /** Connects, checks that the server has the manifest's tools, and reads the initial state. */
    void begin(Map<String, Value> expectedTools) throws Failure {
        tools = expectedTools;
        requireSameTools(connect());
        reported = readState();
    }

    @Override
    public ToolResult call(String tool, Value arguments) throws Failure {
        calledSinceReport = true;
        return server.call(tool, arguments).forTarget();
    }

    @Override
    public List<Change> changes() throws Failure {
        server.throwIfBroken();
        Value before = reported;
        reported = readState();
        calledSinceReport = false;
        if (server.takeToolsChanged()) {
            requireSameTools(server.listTools());
        }
        return StateChanges.between(before, reported);
    }

    /** Graders get the state that the attempt's last changes came from, whatever has become of the server since. */
    @Override
    public Value state() {
        checkState(stateTool != null, "the environment has no 'state' tool, so its state cannot be read");
        try {
            return calledSinceReport ? readState() : reported;
        } catch (Failure failure) {
            throw new IllegalStateException(failure.getMessage(), failure);
        }
    }

    @Override
    public Value state(String field) {
        return Pointer.step(state(), field);
    }

    @Override
    public Optional<Failure> outage() {
        return server.outage();
    }

    @Override
    public void close() {
        server.close();
        folder.close();
    }

    private Value readState() throws Failure {
        return stateTool == null
                ? Value.MISSING
                : server.call(stateTool, Value.object().build()).asState(stateTool);
    }

    private void requireSameTools(Map<String, Value> now) throws Failure {
        List<String> differing = Sets.union(tools.keySet(), now.keySet()).stream()
                .filter(name -> !Objects.equals(tools.get(name), now.get(name)))
                .toList();
        if (!differing.isEmpty()) {
            throw Failure.environment("the MCP server's tools are not those that it listed when the eval was loaded: "
                            + Words.shorten(String.join(", ", differing), 200))
                    .withoutRetry();
        }
    }
}
