package io.trialgate.runtime;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** A {@link World} behind the environment port. It finds changes by comparing snapshots of the state. */
record WorldEnvironment<S>(
        String version,
        Function<Value, S> fresh,
        Function<S, Map<String, ?>> snapshot,
        Map<Tool, World.Action<S>> actions)
        implements EnvironmentProvider, Environment {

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
        return actions.keySet().stream().map(Tool::spec).toList();
    }

    @Override
    public boolean adopt(String name, Options tool) {
        return action(name).isPresent();
    }

    @Override
    public String identify(Value fixture) {
        try (Instance instance = open(fixture)) {
            return Sha256.of(instance.state());
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("the world could not be made: " + e, e);
        }
    }

    @Override
    public Instance open(Value fixture) {
        return new Live(fresh.apply(fixture));
    }

    private Optional<World.Action<S>> action(String name) {
        return actions.entrySet().stream()
                .filter(each -> each.getKey().spec().get("name").text().equals(name))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** For lists and objects, only the items and fields that came or went. */
    private static Value difference(Value before, Value after) {
        boolean alike = before.kind() == after.kind() && (before.isList() || before.isObject());
        return alike
                ? Value.object()
                        .put("removed", only(before, after))
                        .put("added", only(after, before))
                        .build()
                : Value.object().put("before", before).put("after", after).build();
    }

    private static Value only(Value in, Value notIn) {
        if (in.isList()) {
            Multiset<Value> others = HashMultiset.create(notIn.items());
            return Value.list(
                    in.items().stream().filter(item -> !others.remove(item)).toList());
        }
        Value.Builder fields = Value.object();
        in.fields().forEach((key, field) -> fields.put(key, field.equals(notIn.get(key)) ? Value.MISSING : field));
        return fields.build();
    }

    private final class Live implements Instance {
        private final S world;
        private final AtomicBoolean closed = new AtomicBoolean();
        private Value seen;

        Live(S world) {
            this.world = world;
            this.seen = Value.from(snapshot.apply(world));
        }

        @Override
        public ToolResult call(String tool, Value arguments) throws Failure, InterruptedException {
            Object result;
            try {
                result = action(tool).orElseThrow().apply(world, arguments);
            } catch (Failure | InterruptedException e) {
                throw e;
            } catch (Exception e) {
                return ToolResult.error(requireNonNullElse(e.getMessage(), e.toString()));
            }
            return result instanceof ToolResult given ? given : ToolResult.of(result);
        }

        @Override
        public List<Change> changes() {
            Value before = seen;
            Value after = state();
            seen = after;
            return Sets.union(before.fields().keySet(), after.fields().keySet()).stream()
                    .sorted()
                    .filter(place -> !before.get(place).equals(after.get(place)))
                    .map(place -> new Change(place, difference(before.get(place), after.get(place))))
                    .toList();
        }

        @Override
        public Value state() {
            return Value.from(snapshot.apply(world));
        }

        @Override
        public void close() {
            if (world instanceof AutoCloseable resource && !closed.getAndSet(true)) {
                try {
                    resource.close();
                } catch (Exception e) {
                    LoggerFactory.getLogger(World.class).warn("A world could not be closed", e);
                }
            }
        }
    }
}
