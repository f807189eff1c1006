package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.runtime.internal.load.WorldEnvironment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An environment made of your own objects. Immutable: each method returns a changed copy.
 *
 * @param <S> the object that holds one attempt's state
 */
public final class World<S> {
    private final String version;
    private final Function<Value, S> fresh;
    private final Function<S, Map<String, ?>> state;
    private final Map<Tool, Action<S>> actions;

    /** What a tool does. What it throws is the tool's error, which the target is told. */
    @FunctionalInterface
    public interface Action<S> {
        /** Returns the result: anything that {@link Value#from} takes. */
        @Nullable
        Object apply(S world, Value arguments) throws Exception;
    }

    private World(
            String version, Function<Value, S> fresh, Function<S, Map<String, ?>> state, Map<Tool, Action<S>> actions) {
        this.version = version;
        this.fresh = fresh;
        this.state = state;
        this.actions = actions;
    }

    /**
     * A world with no tools yet.
     *
     * @param version stands for the tools' code in the manifest
     * @param fresh makes a new object for every attempt, from the case's fixture, which is missing unless it has one; it
     *     is closed afterwards if it is {@link AutoCloseable}
     * @param state what graders see at {@code /state}, as JSON data; its keys are the names that {@code may_change} takes
     */
    public static <S> World<S> of(String version, Function<Value, S> fresh, Function<S, Map<String, ?>> state) {
        return new World<>(version, fresh, state, Map.of());
    }

    public World<S> tool(Tool tool, Action<S> action) {
        Map<Tool, Action<S>> more = new LinkedHashMap<>(actions);
        more.put(tool, action);
        return new World<>(version, fresh, state, more);
    }

    /** Adds a tool that takes its arguments as a record. Arguments that do not fit are an error that the target is told. */
    public <A> World<S> tool(Tool tool, Class<A> argumentsType, TypedAction<S, A> action) {
        return tool(tool, (world, arguments) -> action.apply(world, arguments.as(argumentsType)));
    }

    /** What a call of a tool does to the world, given its arguments as a record. */
    @FunctionalInterface
    public interface TypedAction<S, A> {
        @Nullable
        Object apply(S world, A arguments) throws Exception;
    }

    EnvironmentProvider provider() {
        List<WorldEnvironment.JavaTool<S>> tools = new ArrayList<>();
        actions.forEach((tool, action) -> tools.add(new WorldEnvironment.JavaTool<>(
                tool.spec(), (world, arguments) -> () -> action.apply(world, arguments))));
        return new WorldEnvironment<>(version, fresh, state, tools);
    }
}
