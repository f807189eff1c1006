package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.figures;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs inside someone else's JVM: listeners, cancellation and shared executors. */
class HostingTest {
    private final ExecutorService pool = Executors.newFixedThreadPool(2, task -> new Thread(task, "host"));
    private final List<TrialRecord> heard = new ArrayList<>();

    @AfterEach
    void endPool() {
        pool.shutdownNow();
    }

    @Test
    void eachTrialIsHeardOnceAndAHoldoutWithoutItsText() {
        Eval eval = Evals.eval(
                Evals.ECHO,
                Evals.suite("open", Evals.numbered(600)),
                Evals.suite(SuiteKind.HOLDOUT, "held", Evals.WRONG));
        Run run = Evals.run(eval, new RunOptions().holdout().onTrial(heard::add));
        assertThat(heard).containsExactlyInAnyOrderElementsOf(run.trials().toList());
    }

    @Test
    void recordedTrialsAreHeardTooAndAListenerThatThrowsCostsNothing(@TempDir Path folder) throws IOException {
        Path cases = Files.writeString(folder.resolve("cases.csv"), "id,expected,output\na,x,x\nb,y,y\n");
        Eval eval = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .suite(Suite.regression("s").cases(cases).grader(Graders.equalTo()))
                .build();
        Evals.run(eval, new RunOptions().onTrial(trial -> {
                            heard.add(trial);
                            throw new IllegalStateException("a listener's bug");
                        }))
                .requirePass();
        assertThat(heard).extracting(TrialRecord::name).containsExactly("s/a", "s/b");
    }

    @Test
    void cancellingKeepsWhatWasDoneAndHandsThreadsBackClean() throws Exception {
        Target stalls = Target.of(task -> {
            Thread.sleep(task.text().equals("q0") ? 0 : Long.MAX_VALUE);
            return "yes";
        });
        Run run = Evals.run(
                Evals.eval(stalls, questions(9)),
                new RunOptions().executor(pool).onTrial(heard::add).cancelWhen(() -> !heard.isEmpty()));
        assertThat(run.stopped()).contains("it was cancelled");
        assertThat(List.of(figures(run).count(Status.PASSED), figures(run).count(Status.NOT_RUN)))
                .containsExactly(1L, 8L);
        assertThat(Thread.currentThread().isInterrupted()).isFalse();
        CyclicBarrier bothFree = new CyclicBarrier(2);
        Callable<Integer> meet = () -> bothFree.await(30, TimeUnit.SECONDS);
        assertThat(pool.invokeAll(List.of(meet, meet)))
                .allSatisfy(arrival -> assertThat(arrival.get()).isBetween(0, 1));
    }

    @Test
    void aRunCancelledBeforeItsFirstTrialLeavesNoRun() {
        Trialgate trialgate = Trialgate.builder().build();
        assertThatThrownBy(() ->
                        trialgate.run(Evals.eval(Evals.ECHO, questions(1)), new RunOptions().cancelWhen(() -> true)))
                .isInstanceOf(CancellationException.class);
        assertThat(trialgate.runs()).isEmpty();
    }

    @Test
    void severalEvalsShareASmallExecutor() {
        Set<String> threads = ConcurrentHashMap.newKeySet();
        Eval eval = Evals.eval(
                Target.of(task -> {
                    threads.add(Thread.currentThread().getName());
                    return "yes";
                }),
                questions(2000));
        Trialgate trialgate = Trialgate.builder().build();
        List<CompletableFuture<Run>> runs = IntStream.range(0, 4)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> trialgate.run(eval, new RunOptions().executor(pool)), task -> new Thread(task).start()))
                .toList();
        assertThat(runs)
                .allSatisfy(run ->
                        assertThat(figures(run.join()).count(Status.PASSED)).isEqualTo(2000));
        assertThat(threads).containsExactly("host");
        assertThat(trialgate.runs()).hasSize(4);
    }

    @Test
    void anExecutorWithNoThreadOfItsOwnStopsTheRunAndNeverHangsIt() {
        Run run = Evals.run(Evals.eval(Evals.ECHO, questions(1)), new RunOptions().executor(Runnable::run));
        assertThat(run.stopped().orElseThrow()).contains("executor");
    }
}
