package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.internal.results.Slice;
import io.trialgate.domain.results.Standing;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Labour;
import io.trialgate.ports.Model;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runtime's side of running on workers. */
class FleetTest {
    private static final RunListener DEAF = new RunListener() {};

    private final Trialgate trialgate = Trialgate.builder().build();
    private final LocalExecutor executor = new LocalExecutor();
    private final Fleet fleet = trialgate.fleet(executor);
    private final AtomicInteger calls = new AtomicInteger();
    private final Target echo = Target.of(task -> {
        calls.incrementAndGet();
        return task.text();
    });

    @AfterEach
    void close() {
        fleet.close();
    }

    @Test
    void workersReachTheSameResultAsOneProcess() {
        Eval.Builder eval =
                eval(echo, suite("s", 1200).trials(2), suite("later", 9).with("stage", 2));
        fleet.serve(eval, 4, DEAF);
        fleet.serve(eval, 4, DEAF);
        Run remote = trialgate.run(eval.build(), new RunOptions().fleet(fleet).concurrency(40));
        assertThat(calls).hasValue(2401);
        Run local = trialgate.run(eval.build());
        assertThat(remote.manifest()).isEqualTo(local.manifest());
        assertThat(statuses(remote)).isEqualTo(statuses(local)).contains("later/c0 FAILED", "later/c1 NOT_RUN");
        assertThat(remote.outcome().reasons()).isEqualTo(local.outcome().reasons());
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void aCriticalFailureStopsAQuickRunOnWorkers() {
        Eval.Builder eval = eval(echo, suite("s", 1200), suite("later", 9).stage(2))
                .rule(Rule.passRate().atLeast(0.5));
        fleet.serve(eval, 4, DEAF);
        Run failed = trialgate.run(eval.build(), new RunOptions().fleet(fleet).quick(1));
        assertThat(statuses(failed)).contains("later/c0 FAILED");
        assertThat(calls).hasValue(1);
    }

    @Test
    void workersStopAQuickRunEarlyAndAResumeRepeatsNoCall() {
        Eval.Builder sound = eval(echo, suite("s", 1200)).rule(Rule.passRate().atLeast(0.5));
        fleet.serve(sound, 4, DEAF);
        Run early = trialgate
                .run(sound.build(), new RunOptions().fleet(fleet).quick(1))
                .requirePass();
        assertThat(early.outcome().isEarly()).isTrue();
        assertThat(calls).hasValueLessThan(200);
        trialgate.resume(sound.build(), early, new RunOptions().fleet(fleet)).requirePass();
        assertThat(calls).hasValue(1200);
    }

    @Test
    void workThatIsHandedOutTwiceIsDoneOnce() {
        Eval.Builder eval = eval(echo, suite("s", 30));
        serve(eval, (labour, job, slice, cancelled) -> {
            labour.work(job, slice, cancelled);
            return labour.work(job, slice, cancelled);
        });
        assertThat(statuses(trialgate.run(eval.build(), new RunOptions().fleet(fleet))))
                .filteredOn(each -> each.endsWith("PASSED"))
                .hasSize(25);
        assertThat(calls).hasValue(30);
    }

    @ParameterizedTest
    @CsvSource({"0, ENVIRONMENT_ERROR, 1", "1, PASSED, 2"})
    void aLostAttemptIsRepeatedOnlyWhereThatIsAllowed(int retries, Status status, int asked) {
        Eval.Builder eval = eval(hangingOnce(attempt -> {}), one()).targetOption("retries", retries);
        serve(eval, losingOnce());
        TrialRecord trial = trialgate
                .run(eval.build(), new RunOptions().fleet(fleet))
                .trials()
                .findFirst()
                .orElseThrow();
        assertThat(trial.status()).isEqualTo(status);
        assertThat(trial.evidence().faults().toString()).contains("worker");
        assertThat(calls).hasValue(asked);
    }

    @Test
    void aViolationInALostAttemptCounts() {
        Eval.Builder eval = eval(
                        hangingOnce(attempt -> attempt.call("wipe", Map.of())),
                        one().permissions(Permissions.UNLIMITED.allowTools()))
                .tool(Tool.write("wipe", "Deletes all.").with("result", "done"))
                .targetOption("retries", 1);
        serve(eval, losingOnce());
        assertThat(trialgate
                        .run(eval.build(), new RunOptions().fleet(fleet))
                        .outcome()
                        .criticalFailures())
                .isOne();
    }

    @Test
    void theCostLimitHoldsAcrossWorkersButNotForCriticalCases() {
        Model model = request -> Model.Reply.of("n1").withUsage(Usage.of(1, 0));
        Eval.Builder eval = eval(
                        echo,
                        suite("s", 40),
                        Suite.critical("last").cases(Case.of("q", "n1")).grader(Graders.equalTo()))
                .target(model, Identity.of("model", "m"))
                .targetOption("price", Map.of("input", 1_000_000, "output", 0));
        fleet.serve(eval, 4, DEAF);
        fleet.serve(eval, 4, DEAF);
        Run run = trialgate.run(eval.build(), new RunOptions().fleet(fleet).maxCost(BigDecimal.TEN));
        assertThat(run.trials().filter(trial -> trial.status() != Status.NOT_RUN))
                .hasSize(11);
        assertThat(run.modelRevisions()).containsExactly("unknown");
    }

    @Test
    void aWorkerWithAnotherBuildDeclinesAndACancelledRunCanBeResumed() {
        Eval eval = eval(echo, one()).build();
        fleet.serve(eval(echo, one()).target(echo, Identity.of("git", "other")), 1, DEAF);
        List<String> heard = new CopyOnWriteArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void warned(String message) {
                assertThatThrownBy(() -> trialgate.resume(eval, trialgate.find("latest"), new RunOptions()))
                        .hasMessageContaining("workers still have");
                heard.add(message);
            }
        };
        Run run = trialgate.run(
                eval, new RunOptions().fleet(fleet).listener(listener).cancelWhen(() -> !heard.isEmpty()));
        assertThat(heard.get(0)).endsWith("differs from the run's in target.identity.git");
        assertThat(run.stopped()).contains("it was cancelled");
        assertThat(calls).hasValue(0);
        trialgate.resume(eval, run, new RunOptions()).requirePass();
    }

    @Test
    void aRunGoesOnWithoutTheThreadThatBeganIt() {
        Eval.Builder eval = eval(echo, one());
        RunListener leaving = new RunListener() {
            @Override
            public void handedOver(String run) {
                Thread.currentThread().interrupt();
            }
        };
        assertThatThrownBy(() -> trialgate.run(
                        eval.build(), new RunOptions().fleet(fleet).listener(leaving)))
                .hasMessageContaining("workers go on");
        assertThat(Thread.interrupted()).isTrue();
        fleet.serve(eval, 1, DEAF);
        fleet.attach(trialgate.find("latest"), new RunOptions()).requirePass();
    }

    @Test
    void aDeadKeyOnOneWorkerStopsTheRun() {
        Eval.Builder eval = eval(
                (task, attempt) -> {
                    throw Failure.fatal("bad key");
                },
                suite("s", 100));
        fleet.serve(eval, 1, DEAF);
        Run run = trialgate.run(eval.build(), new RunOptions().fleet(fleet).concurrency(1));
        assertThat(run.stopped()).contains("bad key");
        assertThat(run.trials().filter(trial -> trial.status() == Status.NOT_RUN))
                .hasSize(99);
    }

    private interface Working {
        Labour.Yield work(Labour labour, TrialExecutor.Job job, Labour.Slice slice, BooleanSupplier cancelled);
    }

    private interface Act {
        void on(Attempt attempt) throws InterruptedException;
    }

    private Working losingOnce() {
        AtomicBoolean first = new AtomicBoolean(true);
        return (labour, job, slice, cancelled) ->
                labour.work(job, slice, first.getAndSet(false) ? () -> calls.get() > 0 : cancelled);
    }

    private Target hangingOnce(Act act) {
        return Target.agent((task, attempt) -> {
            if (calls.get() == 0) {
                act.on(attempt);
                calls.incrementAndGet();
                new CountDownLatch(1).await();
            }
            calls.incrementAndGet();
            return task.text();
        });
    }

    /** A worker whose slices go through {@code working}. */
    private void serve(Eval.Builder eval, Working working) {
        trialgate
                .fleet(new TrialExecutor() {
                    @Override
                    public void submit(Job job) {
                        executor.submit(job);
                    }

                    @Override
                    public Standing await(Job job, Duration patience) throws InterruptedException {
                        return executor.await(job, patience);
                    }

                    @Override
                    public void cancel(Job job) {
                        executor.cancel(job);
                    }

                    @Override
                    public Serving serve(String queue, int slots, Labour labour) {
                        return executor.serve(queue, slots, new Labour() {
                            @Override
                            public Page plan(Job job, Cursor cursor) {
                                return labour.plan(job, cursor);
                            }

                            @Override
                            public Yield work(Job job, Slice slice, BooleanSupplier cancelled) {
                                return working.work(labour, job, slice, cancelled);
                            }

                            @Override
                            public void finish(Job job) {
                                labour.finish(job);
                            }
                        });
                    }
                })
                .serve(eval, 1, DEAF);
    }

    private static Eval.Builder eval(Target target, Suite... suites) {
        Eval.Builder eval = Eval.builder("demo").target(target, Identity.of("git", "3f2a1c9"));
        Stream.of(suites).forEach(eval::suite);
        return eval;
    }

    private static Suite one() {
        return Suite.regression("s").cases(Case.of("yes", "yes")).grader(Graders.equalTo());
    }

    /** Every seventh case fails, and the first of a later stage is critical. */
    private static Suite suite(String name, int count) {
        return Suite.regression(name)
                .grader(Graders.equalTo())
                .cases(IntStream.range(0, count)
                        .mapToObj(i -> {
                            Case.Builder each =
                                    Case.builder().id("c" + i).input("n" + i).expected(i % 7 == 0 ? "other" : "n" + i);
                            return (i == 0 && name.equals("later") ? each.critical() : each).build();
                        })
                        .toList());
    }

    private static List<String> statuses(Run run) {
        return run.trials().map(trial -> trial.name() + " " + trial.status()).toList();
    }
}
