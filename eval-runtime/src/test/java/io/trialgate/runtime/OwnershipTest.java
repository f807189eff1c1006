package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.store.MemoryStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run has one owner at a time. */
@Timeout(60)
class OwnershipTest {
    private final CountDownLatch asked = new CountDownLatch(1);
    private final CountDownLatch answer = new CountDownLatch(1);
    private final AtomicInteger attempts = new AtomicInteger();

    /** Its first attempt waits, and then fails its critical case. Any other passes. */
    private final Eval eval = Evals.eval(
            Target.agent((task, attempt) -> {
                if (attempts.incrementAndGet() > 1) {
                    return task.text();
                }
                asked.countDown();
                answer.await();
                return "no";
            }),
            Evals.suite(SuiteKind.CRITICAL, "s", Evals.RIGHT));

    @ParameterizedTest
    @ValueSource(strings = {"memory", "folder", "vendor"})
    void aRunThatIsGoingIsNotResumedAndAGateDoesNotHideItsEnd(String kind, @TempDir Path folder) throws Exception {
        Trialgate trialgate = switch (kind) {
            case "folder" -> Evals.open(folder);
            case "vendor" -> Trialgate.builder().store(new VendorStore()).build();
            default -> Trialgate.builder().build();
        };
        CompletableFuture<Run> first = CompletableFuture.supplyAsync(() -> trialgate.run(eval));
        asked.await();
        Run going = trialgate.find("latest");

        assertThatThrownBy(() -> trialgate.resume(eval, going, new RunOptions()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("still going");
        assertThat(trialgate.gate(going).decision()).isEqualTo(Decision.INCONCLUSIVE);
        answer.countDown();

        assertThat(first.get().decision()).isEqualTo(Decision.FAIL);
        assertThat(trialgate.resume(eval, going, new RunOptions()).decision()).isEqualTo(Decision.FAIL);
        assertThat(attempts).hasValue(1);
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void anOwnerThatWasTakenForDeadDecidesNothingAndItsCriticalFailureCounts() throws Exception {
        AtomicInteger owners = new AtomicInteger();
        Trialgate trialgate = Trialgate.builder()
                .store(new VendorStore() {
                    @Override
                    public Optional<Lock> tryLock(String name) {
                        int owner = owners.incrementAndGet();
                        return Optional.of(new Lock() {
                            @Override
                            public boolean isHeld() {
                                return owners.get() == owner;
                            }

                            @Override
                            public void close() {}
                        });
                    }
                })
                .build();
        CompletableFuture<Run> stalled = CompletableFuture.supplyAsync(() -> trialgate.run(eval));
        asked.await();
        Run resumed = trialgate.resume(eval, trialgate.find("latest"), new RunOptions());
        assertThat(resumed.decision()).isEqualTo(Decision.INCONCLUSIVE);
        answer.countDown();

        assertThatThrownBy(stalled::join).rootCause().hasMessageContaining("another process took");
        assertThat(trialgate.find(resumed.id()).outcome().criticalFailures()).isOne();
        assertThat(trialgate.find(resumed.id()).stopped()).isEmpty();
        assertThat(trialgate.gate(resumed).decision()).isEqualTo(Decision.FAIL);
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void rowsThatAKilledRunHadStagedAreSweptAndThoseOfALiveOneAreNot() {
        Store store = new MemoryStore();
        for (String run : List.of("killed", "live")) {
            store.put("staging/" + run, new byte[0]);
            store.put("runs/" + run + "/rows/000000-0000-00000000.cases.jsonl", new byte[0]);
        }
        Store.Lock live = store.tryLock("staging-live").orElseThrow();
        try (live) {
            Trialgate.builder().store(store).build().run(Evals.eval(Evals.ECHO, Evals.suite("s", Evals.RIGHT)));
        }
        assertThat(store.list("runs")).contains("live").doesNotContain("killed");
        assertThat(store.list("staging")).containsExactly("live");
    }

    @Test
    void aLargeRunIsMarkedAsStagedUntilItIsStored() {
        Set<String> staged = ConcurrentHashMap.newKeySet();
        Store store = new VendorStore() {
            @Override
            public boolean put(String name, byte[] content) {
                staged.addAll(list("staging"));
                return super.put(name, content);
            }
        };
        Case large = Case.of("large", "x".repeat(9 << 20), "y");
        Run run = Trialgate.builder()
                .store(store)
                .build()
                .run(Evals.eval(Target.of(task -> "y"), Evals.suite("s", large)));

        assertThat(staged).containsExactly(run.requirePass().id());
        assertThat(store.list("")).doesNotContain("staging", "locks");
    }

    /** A store with only the methods that it must have. */
    private static class VendorStore implements Store {
        private final Store blobs = new MemoryStore();

        @Override
        public boolean put(String name, byte[] content) {
            return blobs.put(name, content);
        }

        @Override
        public Optional<byte[]> get(String name) {
            return blobs.get(name);
        }

        @Override
        public List<String> list(String folder) {
            return blobs.list(folder);
        }

        @Override
        public void delete(String name) {
            blobs.delete(name);
        }
    }
}
