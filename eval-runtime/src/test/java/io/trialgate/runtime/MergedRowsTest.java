package io.trialgate.runtime;

import static io.trialgate.runtime.WatchedStore.copy;
import static io.trialgate.runtime.WatchedStore.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Trials are stored as they finish, and their rows are merged into a few blobs when the run ends. */
@Timeout(60)
class MergedRowsTest {
    private static final int CASES = 8;

    private final WatchedStore store = new WatchedStore();
    private final Trialgate trialgate = Trialgate.builder().store(store).build();
    private final Semaphore stored = new Semaphore(1);
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Runnable beforeLastTrial = () -> {};

    /** Each trial waits until the one before it is stored, and so has a write of its own. */
    private final Target slow = Target.of(task -> {
        stored.acquire();
        if (calls.incrementAndGet() == CASES) {
            beforeLastTrial.run();
        }
        return task.text();
    });

    private final RunOptions oneByOne = new RunOptions().concurrency(1).onTrial(trial -> stored.release());
    private final Eval eval = Evals.eval(slow, Evals.suite("s", Evals.numbered(CASES)));

    @Test
    void aRunThatHasEndedHasAFewBlobs() {
        beforeLastTrial = () -> assertThat(names(store, "runs").filter(name -> name.contains("/loose/")))
                .hasSize(CASES - 1);
        Run run = trialgate.run(eval, oneByOne);

        assertThat(names(store, "runs").filter(name -> name.endsWith(".jsonl"))).hasSize(4);
        assertThat(trials(run)).hasSize(CASES).contains("s/c1 PASSED n1", "s/c7 FAILED n7");
    }

    @Test
    void aKillAtAnyMomentLosesNoTrialAndRepeatsNone() {
        List<Store> killed = new ArrayList<>();
        beforeLastTrial = () -> store.afterWrite = () -> killed.add(copy(store));
        List<String> expected = trials(trialgate.run(eval, oneByOne));

        assertThat(killed).hasSizeGreaterThan(CASES + 3);
        for (Store left : killed) {
            Trialgate next = Trialgate.builder().store(left).build();
            assertThat(trials(next.find("latest"))).isEqualTo(expected);
            assertThat(next.releases().audit().problems()).isEmpty();
            assertThat(trials(next.resume(eval, next.find("latest"), new RunOptions())))
                    .isEqualTo(expected);
            assertThat(next.releases().audit().problems()).isEmpty();
            assertThat(names(left, "runs")).noneMatch(name -> name.contains("/loose/"));
        }
        assertThat(calls).hasValue(CASES);
    }

    @Test
    void aReaderMissesNothingWhenRowsAreMergedBetweenAnyTwoOfItsReads() {
        Store unfinished = unfinishedRun(eval);
        List<String> expected =
                trials(Trialgate.builder().store(unfinished).build().find("latest"));
        assertThat(expected).contains("s/c6 PASSED n6");

        AtomicInteger readsLeft = new AtomicInteger();
        for (int reads = 1; readsLeft.get() <= 0; reads++) {
            WatchedStore watched = new WatchedStore(copy(unfinished));
            Trialgate other = Trialgate.builder().store(watched.blobs).build();
            readsLeft.set(reads);
            watched.afterRead = () -> {
                if (readsLeft.decrementAndGet() == 0) {
                    other.gate(other.find("latest"));
                }
            };
            assertThat(trials(Trialgate.builder().store(watched).build().find("latest")))
                    .as("after %d reads", reads)
                    .isEqualTo(expected);
        }
    }

    @Test
    void labelsThatWereGivenDuringTheRunStillApply() {
        beforeLastTrial =
                () -> Reviewing.label(trialgate.reviews(trialgate.find("latest")), new ReviewOptions("reviewer"), "b");
        Run run = trialgate.run(Evals.eval(slow, Reviewing.waiting("a", "b", "c", "d", "e", "f", "g", "h")), oneByOne);

        assertThat(Evals.statuses(trialgate.gate(run))).contains("s/a PASSED", "s/b FAILED", "s/h PENDING_REVIEW");
    }

    @Test
    void aPurgeReachesRowsThatWereNotMergedYet() {
        Store unfinished = unfinishedRun(eval);
        Trialgate next = Trialgate.builder().store(unfinished).build();
        next.purge(Purge.ofCase("c3"));

        assertThat(names(unfinished, "")
                        .map(name -> new String(unfinished.get(name).orElseThrow(), UTF_8)))
                .noneMatch(text -> text.contains("\"n3\""));
        assertThat(trials(next.find("latest"))).contains("s/c3 PASSED ", "s/c4 PASSED n4");
        assertThat(next.releases().audit().problems()).isEmpty();
    }

    @Test
    void aLooseRowThatIsSlippedIntoASealedRunIsDamage() {
        Store unfinished = unfinishedRun(eval);
        String loose = names(unfinished, "runs")
                .filter(name -> name.contains("/loose/"))
                .findFirst()
                .orElseThrow();
        store.put(loose, unfinished.get(loose).orElseThrow());

        assertThat(trialgate.releases().audit().problems())
                .singleElement()
                .asString()
                .contains("was added after the run was sealed");
    }

    @Test
    void aCopyThatWasMadeDuringTheRunIsBroughtUpToDateAndNeverOverwritesLaterRows() {
        Store early = unfinishedRun(eval);
        Store earlier = copy(early);
        earlier.delete(names(earlier, "runs")
                .filter(name -> name.contains("/loose/"))
                .findFirst()
                .orElseThrow());
        assertThatThrownBy(() -> Trialgate.builder().store(earlier).build().copyTo(early))
                .hasMessageContaining("different history");

        trialgate.copyTo(early);
        assertThat(names(early, "")).containsExactlyElementsOf(names(store, "").toList());
    }

    @Test
    void aCopyOfAKilledRunIsBroughtUpToDateAfterItsResume() {
        Store killed = unfinishedRun(eval);
        Store early = copy(killed);
        Trialgate next = Trialgate.builder().store(killed).build();
        next.resume(eval, next.find("latest"), oneByOne);

        assertThat(next.copyTo(early).audit().problems()).isEmpty();
        assertThat(names(early, "")).containsExactlyElementsOf(names(killed, "").toList());
    }

    @Test
    void largeOutputsAreMergedIntoSeveralBlobs() {
        Case[] cases = IntStream.range(0, CASES)
                .mapToObj(i -> Case.of("c" + i, (i + " ").repeat(400_000), "no"))
                .toArray(Case[]::new);
        Run run = trialgate.run(Evals.eval(slow, Evals.suite("s", cases)), oneByOne);

        assertThat(names(store, "runs")
                        .filter(name -> name.contains("evidence"))
                        .map(name -> store.get(name).orElseThrow().length))
                .hasSize(3)
                .allMatch(size -> size < 3 << 20);
        assertThat(run.trials())
                .hasSize(CASES)
                .allMatch(trial -> trial.output().equals(trial.testCase().task().input()));
    }

    /** The store as it was before the run's last trial. */
    private Store unfinishedRun(Eval of) {
        AtomicReference<Store> before = new AtomicReference<>();
        beforeLastTrial = () -> before.set(copy(store));
        trialgate.run(of, oneByOne);
        return before.get();
    }

    private static List<String> trials(Run run) {
        return run.trials()
                .map(trial -> trial.name() + " " + trial.status() + " "
                        + trial.output().text())
                .toList();
    }
}
