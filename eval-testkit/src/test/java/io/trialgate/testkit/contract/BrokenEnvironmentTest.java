package io.trialgate.testkit.contract;

import static com.google.common.base.Preconditions.checkState;
import static io.trialgate.testkit.contract.Sabotage.isCaught;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import io.trialgate.ports.EnvironmentProvider;
import io.trialgate.ports.Options;
import io.trialgate.ports.ToolResult;
import io.trialgate.testkit.Platform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokenEnvironmentTest {
    private static final Spec OPTIONS = Spec.type("counter");

    @TempDir
    Path folder;

    /** A sound environment whose state is one number, and whose fixture is the number to start from. */
    private static class Counters implements EnvironmentProvider, Environment {
        @Override
        public String type() {
            return "counter";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Environment create(Options options) {
            return this;
        }

        @Override
        public boolean adopt(String name, Options tool) {
            return true;
        }

        @Override
        public String identify(Value fixture) {
            return "from " + fixture.text();
        }

        @Override
        public Instance open(Value fixture) {
            return new Counter(fixture.isMissing() ? 0 : fixture.number().intValue());
        }
    }

    private static class Counter implements Environment.Instance {
        private final AtomicInteger count;
        private int reported;

        Counter(int start) {
            count = new AtomicInteger(start);
            reported = start;
        }

        @Override
        public ToolResult call(String tool, Value arguments) {
            return ToolResult.of(count.incrementAndGet());
        }

        @Override
        public List<Change> changes() {
            int before = reported;
            reported = count.get();
            return before == reported ? List.of() : List.of(new Change("count", Value.of(reported)));
        }

        @Override
        public Value state() {
            return Value.object().put("count", count.get()).build();
        }

        @Override
        public void close() {}
    }

    private static Stream<DynamicNode> contract(Counters environment) {
        return EnvironmentContract.of(environment, OPTIONS, Map.of("name", "add"), Map.of(), 5);
    }

    private static Stream<DynamicNode> opening(Supplier<Counter> instances) {
        return contract(new Counters() {
            @Override
            public Instance open(Value fixture) {
                return instances.get();
            }
        });
    }

    @Test
    void aSoundOnePasses() {
        assertThat(Platform.run(() -> contract(new Counters())).red()).isEmpty();
    }

    @Test
    void oneInstanceForEveryone() {
        Counter shared = new Counter(0);
        isCaught(opening(() -> shared), "afresh", "apart", "a case's fixture");
    }

    @Test
    void aDigestOfSomethingElseThanContent() {
        AtomicInteger asked = new AtomicInteger();
        isCaught(
                contract(new Counters() {
                    @Override
                    public String identify(Value fixture) {
                        return "copy " + asked.incrementAndGet();
                    }
                }),
                "alike");
    }

    @Test
    void changesThatAreRepeatedOrNeverReported() {
        isCaught(
                opening(() -> new Counter(0) {
                    private final List<Change> all = new ArrayList<>();

                    @Override
                    public List<Change> changes() {
                        all.addAll(super.changes());
                        return all;
                    }
                }),
                "each change once");
        isCaught(
                opening(() -> new Counter(0) {
                    @Override
                    public List<Change> changes() {
                        return List.of();
                    }
                }),
                "each change once");
    }

    @Test
    void aStaleFieldAFolderLeftBehindAndASecondCloseThatThrows() {
        isCaught(
                opening(() -> new Counter(0) {
                    private final AtomicBoolean closed = new AtomicBoolean();

                    @Override
                    public Value state(String field) {
                        return Value.of(0);
                    }

                    @Override
                    public Optional<Path> workdir() {
                        return Optional.of(folder);
                    }

                    @Override
                    public void close() {
                        checkState(!closed.getAndSet(true));
                    }
                }),
                "gives a field",
                "folder",
                "closed twice");
    }

    @Test
    void aCloseThatIsFinal() {
        AtomicBoolean closed = new AtomicBoolean();
        isCaught(
                contract(new Counters() {
                    @Override
                    public Instance open(Value fixture) {
                        checkState(!closed.get());
                        return super.open(fixture);
                    }

                    @Override
                    public void close() {
                        closed.set(true);
                    }
                }),
                "used again");
    }

    @Test
    void anyFixtureIsAccepted() {
        isCaught(EnvironmentContract.ofUnusable(new Counters(), OPTIONS, "five"), "cannot use");
    }
}
