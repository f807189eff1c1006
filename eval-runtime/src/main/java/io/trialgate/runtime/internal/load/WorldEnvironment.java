package io.trialgate.runtime.internal.load;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.ToolResult;
import io.trialgate.runtime.internal.call.ExceptionLog;
import io.trialgate.support.failure.CauseChain;
import io.trialgate.support.failure.Failures;
import io.trialgate.support.json.StateChanges;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * A user's own objects behind the environment port. It finds changes by comparing snapshots of the state.
 *
 * @param snapshot gives an object's state; null for the data in its fields
 */
public record WorldEnvironment<S>(
        String version, Function<Value, S> fresh, @Nullable Function<S, ?> snapshot, List<JavaTool<S>> javaTools)
        implements EnvironmentProvider, Environment {
    /** A tool's declaration, and what a call of it does to a world with its arguments. */
    public record JavaTool<S>(Spec spec, BiFunction<S, Value, Callable<@Nullable Object>> action) {}

    @Override
    public String type() {
        return "java";
    }

    @Override
    public Environment create(Options options) {
        return this;
    }

    @Override
    public List<Spec> tools() {
        return javaTools.stream().map(JavaTool::spec).toList();
    }

    @Override
    public boolean adopt(String name, Options tool) {
        return find(name).isPresent();
    }

    @Override
    public boolean showsState() {
        if (snapshot != null) {
            return true;
        }
        try (OpenWorld sample = new OpenWorld(fresh.apply(Value.MISSING))) {
            return ObjectState.canChange(sample.world);
        } catch (RuntimeException e) {
            throw notMade(e);
        }
    }

    @Override
    public String identify(Value fixture) {
        try (Instance instance = open(fixture)) {
            return Sha256.of(instance.state());
        } catch (RuntimeException e) {
            throw notMade(e);
        }
    }

    @Override
    public Instance open(Value fixture) {
        return new OpenWorld(fresh.apply(fixture));
    }

    /** Closes a world's object, if it can be closed. */
    public static void close(@Nullable Object world) {
        if (world instanceof AutoCloseable resource) {
            try {
                resource.close();
            } catch (Exception e) {
                ExceptionLog.withoutMessages(Level.WARN, "A world could not be closed", e);
            }
        }
    }

    private static IllegalArgumentException notMade(RuntimeException cause) {
        return new IllegalArgumentException(
                "the world could not be made: " + CauseChain.of(cause).describe(), cause);
    }

    private Value stateOf(S world) {
        return snapshot == null ? ObjectState.of(world) : Value.from(snapshot.apply(world));
    }

    private Optional<JavaTool<S>> find(String name) {
        return javaTools.stream()
                .filter(tool -> tool.spec().get("name").text().equals(name))
                .findFirst();
    }

    private final class OpenWorld implements Instance {
        private final S world;
        private final AtomicBoolean closed = new AtomicBoolean();
        private Value lastState;

        OpenWorld(S world) {
            this.world = world;
            this.lastState = stateOf(world);
        }

        @Override
        public ToolResult call(String tool, Value arguments) throws Failure, InterruptedException {
            Object result;
            try {
                result = find(tool)
                        .orElseThrow()
                        .action()
                        .apply(world, arguments)
                        .call();
            } catch (Failure | InterruptedException e) {
                throw e;
            } catch (Exception e) {
                Optional<Failure> failure = Failures.ofApplication(e);
                if (failure.isPresent()) {
                    throw failure.get();
                }
                ExceptionLog.withoutMessages(Level.INFO, "The tool " + tool + " threw, which the agent was told", e);
                return ToolResult.error(requireNonNullElse(e.getMessage(), e.toString()));
            }
            return result instanceof ToolResult given ? given : ToolResult.of(result);
        }

        @Override
        public List<Change> changes() {
            Value before = lastState;
            lastState = state();
            return StateChanges.between(before, lastState);
        }

        @Override
        public Value state() {
            return stateOf(world);
        }

        @Override
        public void close() {
            if (!closed.getAndSet(true)) {
                WorldEnvironment.close(world);
            }
        }
    }
}
