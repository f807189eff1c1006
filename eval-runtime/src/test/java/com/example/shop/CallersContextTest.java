package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Grader;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallersContextTest {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    private final Trialgate trialgate = Trialgate.builder().build();
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final RunOptions here = new RunOptions().onCallingThread();
    private final Suite three = Shop.suite(3).grader(Graders.contains());
    private final CountDownLatch never = new CountDownLatch(1);

    @AfterEach
    void forget() {
        USER.remove();
    }

    private String note(String part) {
        seen.add(part + " as " + USER.get());
        return "yes";
    }

    /** Has enough cases for several batches, which other threads would otherwise scan. */
    private Eval everyPart(String graderVersion) {
        List<Case> cases = new ArrayList<>(Shop.cases(2500));
        cases.add(Case.builder()
                .id("own")
                .input("q")
                .expected("yes")
                .fixture(Map.of("stock", 1))
                .build());
        return Eval.builder("shop")
                .target(
                        Target.agent((task, attempt) ->
                                note("target") + attempt.call("find", Map.of()).text()),
                        Shop.BUILD)
                .environment(World.of("1", fixture -> note("world"), shop -> Map.of("state", note("state")))
                        .tool(Tool.read("find", "Finds."), (shop, arguments) -> note("tool")))
                .suite(Suite.regression("faq")
                        .cases(cases)
                        .grader("own", graderVersion, Grader.asserting(trial -> note("grader"))))
                .build();
    }

    private void runRegradeAndCheck(Eval eval, Eval changed, RunOptions options, CheckOptions checkOptions) {
        Run run = trialgate.run(eval, options).requirePass();
        assertThat(seen)
                .containsExactlyInAnyOrder(
                        "target as ann", "world as ann", "state as ann", "tool as ann", "grader as ann");
        seen.clear();
        trialgate.regrade(run, changed, options).requirePass();
        assertThat(seen).contains("grader as ann").allMatch(part -> part.endsWith("ann"));
        seen.clear();
        trialgate.check(eval, checkOptions);
        assertThat(seen).contains("grader as ann", "world as ann").allMatch(part -> part.endsWith("ann"));
    }

    @Test
    void everyPartRunsOnTheCallingThread() {
        USER.set("ann");
        runRegradeAndCheck(everyPart("1"), everyPart("2"), here, new CheckOptions().onCallingThread());
    }

    @Test
    void everyPartIsWrapped() {
        Consumer<Runnable> asAnn = trial -> {
            assertThat(USER.get()).isNull();
            USER.set("ann");
            trial.run();
            USER.remove();
        };
        runRegradeAndCheck(
                everyPart("1"),
                everyPart("2"),
                new RunOptions().aroundEachTrial(asAnn),
                new CheckOptions().aroundEachTrial(asAnn));
    }

    @Test
    void aWrapperMustRunTheTrialOnItsThread() {
        for (Consumer<Runnable> wrong : List.<Consumer<Runnable>>of(
                trial -> {},
                trial -> CompletableFuture.runAsync(trial, task -> new Thread(task).start())
                        .join())) {
            assertThatThrownBy(() ->
                            Shop.run(Shop.eval(task -> note("target"), three), new RunOptions().aroundEachTrial(wrong)))
                    .hasMessageContaining("on the same thread");
        }
        assertThat(seen).isEmpty();
    }

    @Test
    void aWrapperThatThrowsAfterItsTrialLosesNoFailure() {
        List<Status> stored = new ArrayList<>();
        here.onTrial(trial -> stored.add(trial.status())).aroundEachTrial(trial -> {
            trial.run();
            throw new IllegalStateException("rollback failed");
        });
        assertThatThrownBy(() -> Shop.run(Shop.eval(task -> "no", three), here)).hasMessage("rollback failed");
        assertThat(stored).containsExactly(Status.FAILED);
    }

    @Test
    void theTimeLimitHoldsAndTheWorldIsNotReadFromAnotherThread() {
        USER.set("ann");
        Run run = trialgate.run(
                Shop.eval(
                                task -> {
                                    while (task.input().text().equals("q1") && !seen.contains("overdue")) {
                                        Thread.onSpinWait();
                                    }
                                    return "yes";
                                },
                                three.timeout(Duration.ofMillis(300)))
                        .environment(World.of("1", fixture -> "", shop -> Map.of("state", note("state")))
                                .tool(Tool.read("find", "Finds."), (shop, arguments) -> ""))
                        .build(),
                here.cancelWhen(() -> {
                    // A row is stored while its trial still holds the thread.
                    if (trialgate
                            .runs()
                            .flatMap(Run::trials)
                            .anyMatch(trial -> trial.status() == Status.TARGET_ERROR)) {
                        seen.add("overdue");
                    }
                    return false;
                }));
        assertThat(Shop.statuses(run)).containsExactly(Status.PASSED, Status.TARGET_ERROR, Status.PASSED);
        assertThat(seen).containsOnly("overdue", "state as ann");
        assertThat(Thread.interrupted()).isFalse();
    }

    private Run runWithSecondTrial(Target.Answerer second) {
        return Shop.run(Shop.eval(task -> task.input().text().equals("q1") ? second.answer(task) : "yes", three), here);
    }

    @Test
    void cancellingEndsATrialThatIsUnderWayAndLeavesNoInterrupt() {
        here.cancelWhen(() -> !seen.isEmpty());
        Run run = runWithSecondTrial(task -> {
            note("target");
            never.await();
            return "yes";
        });
        assertThat(Thread.interrupted()).isFalse();
        assertThat(Shop.statuses(run)).containsExactly(Status.PASSED, Status.NOT_RUN, Status.NOT_RUN);
        assertThat(run.stopped()).contains("it was cancelled");
    }

    @Test
    void anInterruptStopsTheRunHoweverTheTargetReportsItAndIsKept() {
        List<Target.Answerer> reports = List.of(
                task -> {
                    throw new InterruptedException();
                },
                task -> {
                    throw new IllegalStateException(new InterruptedException());
                },
                task -> {
                    Thread.currentThread().interrupt();
                    return "sorry";
                });
        for (Target.Answerer report : reports) {
            Run run = runWithSecondTrial(report);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(Shop.statuses(run)).containsExactly(Status.PASSED, Status.NOT_RUN, Status.NOT_RUN);
            assertThat(run.stopped()).contains("it was interrupted");
        }
    }

    @Test
    void oneThreadCannotRunSeveralTrialsAtOnce() {
        assertThatThrownBy(() -> Shop.run(Shop.eval(task -> "yes", three), here.concurrency(2)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("aroundEachTrial");
    }
}
