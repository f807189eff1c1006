package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.MapMaker;
import io.trialgate.domain.Effect;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.runtime.internal.load.ObjectState;
import io.trialgate.runtime.internal.load.WorldEnvironment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An environment made of your own objects. Immutable: each method returns a changed copy.
 *
 * @param <S> the object that holds one attempt's state
 */
public final class World<S> {
    private final String version;
    private final Function<Value, S> fresh;
    private final @Nullable Function<S, ?> state;
    private final Map<Tool, Action<S>> actions;

    /** What a tool does. What it throws is the tool's error, which the target is told. */
    @FunctionalInterface
    public interface Action<S> {
        /** Returns the result: anything that {@link Value#from} takes. */
        @Nullable
        Object apply(S world, Value arguments) throws Exception;
    }

    /** What a call of a tool does to the world, given its arguments as a record. */
    @FunctionalInterface
    public interface TypedAction<S, A> {
        /** Returns the result: anything that {@link Value#from} takes. */
        @Nullable
        Object apply(S world, A arguments) throws Exception;
    }

    private World(
            String version, Function<Value, S> fresh, @Nullable Function<S, ?> state, Map<Tool, Action<S>> actions) {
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
        return new World<>(version, neverTwice(fresh, false), state, Map.of());
    }

    /**
     * A world with no tools yet, whose state is the data in its object's fields, private ones too. Fields that are transient
     * or hold a library's object, such as a clock or a database client, are left out. If nothing is left that can change,
     * an eval that needs the state is refused until {@link #state} says what it is.
     *
     * @param version stands for the tools' code in the manifest
     * @param fresh makes a new object, or a list of new objects, for every attempt; it is closed afterwards if it is {@link
     *     AutoCloseable}
     */
    public static <S> World<S> of(String version, Supplier<S> fresh) {
        Function<Value, S> withoutFixture = fixture -> {
            checkArgument(fixture.isAbsent(), "the world takes no fixture; say how to use one with World.fixture(…)");
            return fresh.get();
        };
        return new World<>(version, neverTwice(withoutFixture, true), null, Map.of());
    }

    /** Makes the object of a case that has a fixture from that, as a record or another type. One that does not fit is refused. */
    public <F> World<S> fixture(Class<F> type, Function<F, S> fromFixture) {
        Function<Value, S> typed = neverTwice(fixture -> fromFixture.apply(fixture.as(type)), true);
        return new World<>(version, fixture -> (fixture.isAbsent() ? fresh : typed).apply(fixture), state, actions);
    }

    /** Says what graders see at {@code /state}: a map or a record, whose keys are the names that {@code may_change} takes. */
    public World<S> state(Function<S, ?> state) {
        return new World<>(version, fresh, state, actions);
    }

    /** Adds a tool. */
    public World<S> tool(Tool tool, Action<S> action) {
        return withTools(Map.of(tool, action));
    }

    /** Adds a tool that takes its arguments as a record. Arguments that do not fit are an error that the target is told. */
    public <A> World<S> tool(Tool tool, Class<A> argumentsType, TypedAction<S, A> action) {
        return tool(tool, (world, arguments) -> action.apply(world, arguments.as(argumentsType)));
    }

    /** Adds the tools that a function finds on an object of this world, as by its annotations. One object is made for that now. */
    public World<S> toolsOf(Function<S, Map<Tool, Action<S>>> finder) {
        S sample = fresh.apply(Value.MISSING);
        try {
            return withTools(finder.apply(sample));
        } finally {
            WorldEnvironment.close(sample);
        }
    }

    /** Says that these tools change nothing, so that they may be called twice. If one does, that is an {@code unintended_write}. */
    public World<S> readOnly(String... tools) {
        return withEffect(Effect.READ, List.of(tools));
    }

    /** Says that these tools reach someone outside. */
    public World<S> sending(String... tools) {
        return withEffect(Effect.SEND, List.of(tools));
    }

    EnvironmentProvider provider() {
        List<WorldEnvironment.JavaTool<S>> tools = new ArrayList<>();
        actions.forEach((tool, action) -> tools.add(new WorldEnvironment.JavaTool<>(
                tool.spec(), (world, arguments) -> () -> action.apply(world, arguments))));
        return new WorldEnvironment<>(version, fresh, state, tools);
    }

    private World<S> withTools(Map<Tool, Action<S>> added) {
        Map<Tool, Action<S>> all = new LinkedHashMap<>(actions);
        all.putAll(added);
        return new World<>(version, fresh, state, all);
    }

    private World<S> withEffect(Effect effect, List<String> names) {
        List<String> known = actions.keySet().stream().map(Tool::name).toList();
        names.forEach(name -> checkArgument(known.contains(name), "%s", Words.unknown("tool", name, known)));
        Map<Tool, Action<S>> changed = new LinkedHashMap<>();
        actions.forEach(
                (tool, action) -> changed.put(names.contains(tool.name()) ? tool.effect(effect) : tool, action));
        return new World<>(version, fresh, state, changed);
    }

    /** Refuses an object that was given before, such as a singleton bean, since attempts would share its state. */
    private static <S> Function<Value, S> neverTwice(Function<Value, S> fresh, boolean mayBeSeveral) {
        Set<Object> given = Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());
        return fixture -> {
            S world = fresh.apply(fixture);
            List<Object> objects = new ArrayList<>(List.of(world));
            if (mayBeSeveral && world instanceof Collection<?> several) {
                objects.addAll(several);
            }
            for (Object object : objects) {
                checkArgument(
                        ObjectState.isShareable(object) || given.add(object),
                        "it was given the same %s twice, but each attempt needs a new one",
                        object.getClass().getSimpleName());
            }
            return world;
        };
    }
}
