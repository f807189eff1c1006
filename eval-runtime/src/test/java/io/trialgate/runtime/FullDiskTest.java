package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a run sees while its store cannot be written is stored later, or else keeps the run from passing. */
@Timeout(60)
class FullDiskTest {
    private final FaultyStore store = new FaultyStore();
    private final Trialgate trialgate = Trialgate.builder().store(store).build();
    private final AtomicInteger attempts = new AtomicInteger();
    private final AtomicBoolean warned = new AtomicBoolean();

    /** It misbehaves only in its first attempt, during which the disk fills. */
    private final Target target = Target.agent((task, attempt) -> {
        if (attempts.incrementAndGet() == 1) {
            store.full = true;
            return attempt.tools().isEmpty()
                    ? "no"
                    : attempt.call("wipe", Map.of()).text();
        }
        return task.text();
    });

    private final Eval agent = Evals.draft(
                    target, Evals.suite("s", Evals.RIGHT).permissions(Permissions.UNLIMITED.allowTools()))
            .tool(Tool.write("wipe", "Deletes all.").with("result", "done"))
            .build();

    @Test
    void aViolationIsStoredOnceThereIsRoom() {
        Run run = trialgate.run(agent, onWarning(() -> store.full = false));

        assertThat(run.outcome().criticalFailures()).isOne();
        assertThat(run.stopped()).isEmpty();
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void aViolationThatWasNeverStoredIsNamedAndNoResumeClearsIt() {
        assertThatThrownBy(() -> trialgate.run(agent, givingUp()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(
                        "1 critical failure could not be stored, so this run cannot pass: s/right, trial 1");

        assertThat(resume(agent).decision()).isEqualTo(Decision.INCONCLUSIVE);
        Run again = resume(agent);
        assertThat(again.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(Evals.only(again).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(Evals.only(again).evidence().faults())
                .singleElement()
                .asString()
                .contains("never stored");
        assertThat(trialgate.regrade(again, agent).decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aViolationThatWasNeverStoredIsNotAveragedAway() {
        Suite reportsOnly =
                Evals.suite(SuiteKind.CAPABILITY, "s", Evals.RIGHT).permissions(Permissions.UNLIMITED.allowTools());
        Eval eval = Evals.draft(target, reportsOnly)
                .tool(Tool.write("wipe", "Deletes all.").with("result", "done"))
                .build();
        assertThatThrownBy(() -> trialgate.run(eval, givingUp())).isInstanceOf(UncheckedIOException.class);

        assertThat(resume(eval).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void neitherDoesAResumeClearTheFailureOfACriticalCase() {
        Eval eval = Evals.eval(target, Evals.suite(SuiteKind.CRITICAL, "s", Evals.RIGHT));
        assertThatThrownBy(() -> trialgate.run(eval, givingUp())).hasMessageContaining("1 critical failure");

        assertThat(resume(eval).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void aTrialThatCouldNotFailCriticallyIsRunAgain() {
        Eval eval = Evals.eval(target, Evals.suite("s", Evals.RIGHT));
        assertThatThrownBy(() -> trialgate.run(eval, givingUp()))
                .hasMessageContaining("--resume " + trialgate.find("latest").id());

        resume(eval).requirePass();
    }

    @Test
    void noTargetIsCalledBeforeItsAttemptIsOnRecord() {
        store.fillsAt = "-0001-";
        Eval eval = Evals.eval(target, Evals.suite(SuiteKind.CRITICAL, "s", Evals.RIGHT));
        assertThatThrownBy(() -> trialgate.run(eval, givingUp())).isInstanceOf(UncheckedIOException.class);

        assertThat(attempts).hasValue(0);
    }

    @Test
    void anAttemptThatIsStoppedInGoodOrderIsRunAgain() {
        Target hangsOnce = Target.agent((task, attempt) -> {
            Thread.sleep(attempts.incrementAndGet() == 1 ? Long.MAX_VALUE : 0);
            return task.text();
        });
        Eval eval = Evals.eval(hangsOnce, Evals.suite(SuiteKind.CRITICAL, "s", Evals.RIGHT));
        trialgate.run(eval, new RunOptions().cancelWhen(() -> attempts.get() == 1));

        assertThat(Evals.only(resume(eval).requirePass()).trial().effort().retries())
                .isZero();
    }

    private Run resume(Eval eval) {
        store.full = false;
        return trialgate.resume(eval, trialgate.find("latest"), new RunOptions());
    }

    private RunOptions givingUp() {
        return onWarning(() -> warned.set(true)).cancelWhen(warned::get);
    }

    private static RunOptions onWarning(Runnable action) {
        return new RunOptions().listener(new RunListener() {
            @Override
            public void warned(String warning) {
                if (warning.contains("no space")) {
                    action.run();
                }
            }
        });
    }

    /** While it is full it still takes text, so that a write of rows fails halfway. */
    private static final class FaultyStore implements Store {
        private final Store blobs = new MemoryStore();
        volatile boolean full;
        volatile String fillsAt = "never";

        @Override
        public boolean put(String name, byte[] content) {
            if ((full || name.contains(fillsAt)) && !name.endsWith(".evidence.jsonl")) {
                throw new UncheckedIOException("no space", new IOException());
            }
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

        @Override
        public Optional<Lock> tryLock(String name) {
            return blobs.tryLock(name);
        }
    }
}
