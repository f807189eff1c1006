package io.trialgate.adapters.agent.server;

import com.google.common.base.Suppliers;
import io.trialgate.adapters.agent.command.ServerProgram;
import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives every attempt its own MCP server, with its own copy of the fixture. */
final class McpEnvironment implements Environment {
    private static final String FIXTURE_VARIABLE = "TRIALGATE_FIXTURE";
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

    private final ServerProgram program;
    private final Snapshots<ServerFixture> snapshots;
    private final @Nullable String stateTool;
    private final Duration timeout;
    private final Location commandLocation;
    private final Location stateLocation;
    /** By name. Every attempt's server must list the same. */
    private final Supplier<Map<String, Value>> listed = Suppliers.memoize(this::listTools);

    private record FixtureCopy(TempFolders.Folder folder, Map<String, String> variables) {}

    McpEnvironment(Options options) {
        stateTool = options.optionalText("state").orElse(null);
        timeout = options.duration("timeout", DEFAULT_TIMEOUT);
        program = new ServerProgram(options);
        commandLocation = options.spec("command").location();
        stateLocation = options.spec("state").location();
        snapshots = new Snapshots<>(options, ServerFixture::isContent, ServerFixture::take);
        snapshots.ofEval(options);
    }

    @Override
    public List<Spec> tools() {
        return listed.get().entrySet().stream()
                .filter(tool -> !tool.getKey().equals(stateTool))
                .map(tool -> Spec.of(tool.getValue(), commandLocation))
                .toList();
    }

    @Override
    public boolean adopt(String name, Options tool) {
        if (name.equals(stateTool)) {
            tool.problem(
                    "name",
                    "'" + name
                            + "' is the environment's 'state' tool, which is hidden from the target; leave it out of 'tools'");
        }
        return listed.get().containsKey(name);
    }

    @Override
    public boolean showsState() {
        return stateTool != null;
    }

    @Override
    public String identify(Value fixture) {
        return snapshots.identify(fixture);
    }

    @Override
    public Instance open(Value fixture) throws Failure, InterruptedException {
        Map<String, Value> expected = listed.get();
        McpInstance instance = start(fixture);
        try {
            instance.begin(expected);
            return instance;
        } catch (Failure | RuntimeException e) {
            instance.close();
            throw e;
        }
    }

    @Override
    public void close() {
        snapshots.close();
    }

    /** Starts the server once with the eval's own fixture, so that one which cannot work is refused before any trial. */
    private Map<String, Value> listTools() {
        try (McpInstance instance = start(Value.MISSING)) {
            Map<String, Value> tools = instance.connect();
            if (stateTool != null && !tools.containsKey(stateTool)) {
                throw new InvalidInputException(
                        stateLocation, "state: " + Words.unknown("tool", stateTool, tools.keySet()));
            }
            return tools;
        } catch (Failure failure) {
            throw new InvalidInputException(
                    commandLocation,
                    "cannot list the environment's tools, for which its server is started with the eval's own 'fixture': "
                            + failure.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InvalidInputException(commandLocation, "the listing of the environment's tools was interrupted");
        }
    }

    private McpInstance start(Value fixture) throws Failure, InterruptedException {
        FixtureCopy copy = snapshots.open(fixture, this::copy);
        try {
            return new McpInstance(
                    new ServerConnection(program.start(copy.variables), timeout), copy.folder, stateTool);
        } catch (Failure | InterruptedException e) {
            copy.folder.close();
            throw e;
        }
    }

    private FixtureCopy copy(ServerFixture fixture, TempFolders.Folder folder) throws IOException {
        boolean unneeded = fixture instanceof ServerFixture.None && !program.mentions(FIXTURE_VARIABLE);
        return new FixtureCopy(
                folder,
                unneeded
                        ? Map.of()
                        : Map.of(
                                FIXTURE_VARIABLE,
                                fixture.copyInto(folder.path()).toAbsolutePath().toString()));
    }
}
