package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Store;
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
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What workers do around and after the moment at which their run is decided. */
class StragglerTest {
    private static final RunListener DEAF = new RunListener() {};
    private static final String FIRST_ROW = "-0001-00000000.jsonl";

    private final Store blobs = new MemoryStore();
    private final Map<String, Runnable> beforePut = new ConcurrentHashMap<>();
    private final Trialgate trialgate =
            Trialgate.builder().store(new HookedStore()).build();
    private final Fleet fleet = trialgate.fleet(new LocalExecutor());
    private final List<TrialExecutor.Serving> workers = new ArrayList<>();

    @AfterEach
    void close() {
        workers.forEach(TrialExecutor.Serving::close);
        fleet.close();
    }

    @Test
    void aHarmlessRowThatCrossesTheSealIsNeitherCountedNorDamage() {
        beforePut.put(FIRST_ROW, this::cancel);
        Eval.Builder eval = eval(Target.of(task -> task.text()));

        Run run = runOn(1, eval);

        assertThat(trialgate.releases().audit().problems()).isEmpty();
        assertThat(run.stopped()).contains("it was cancelled");
        assertThat(trialgate.gate(run).trials()).extracting(TrialRecord::status).containsExactly(Status.NOT_RUN);
        trialgate.resume(eval.build(), run, new RunOptions().fleet(fleet)).requirePass();
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aViolationThatCrossesTheSealCounts(boolean diesAfterWriting) {
        beforePut.put(FIRST_ROW, this::cancel);
        if (diesAfterWriting) {
            beforePut.put("0002.start.json", () -> {
                throw new UncheckedIOException(new IOException("gone"));
            });
        }

        Run run = runOn(
                1,
                eval(
                                Target.agent((task, attempt) -> {
                                    attempt.call("wipe", Map.of());
                                    return task.text();
                                }),
                                one().permissions(Permissions.UNLIMITED.allowTools()))
                        .tool(Tool.write("wipe", "Deletes all.").with("result", "done")));

        assertThat(run.outcome().criticalFailures()).isOne();
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void aDeploymentAfterTheRunIsNoChangeOfItsTarget() throws InterruptedException {
        AtomicReference<String> build = new AtomicReference<>("first");
        Run run = runOn(2, eval(new Target() {
            @Override
            public Response run(Task task, Attempt attempt) throws Failure, InterruptedException {
                return Target.of(each -> each.text()).run(task, attempt);
            }

            @Override
            public boolean statesIdentity() {
                return true;
            }

            @Override
            public Value identity() {
                return Value.of(build.get());
            }
        }));

        build.set("next");
        // Workers ask once a second.
        Thread.sleep(1500);

        run.requirePass();
        assertThat(blobs.list("runs/" + run.id())).contains("run.json").doesNotContain("target-change.json");
    }

    @Test
    @Timeout(30)
    void theWaitEndsWhenARunWithNoWorkersIsCancelledThroughTheStore() {
        RunListener cancelling = new RunListener() {
            @Override
            public void handedOver(String run) {
                cancel();
            }
        };

        Run run = trialgate.run(
                eval(Target.of(task -> task.text())).build(),
                new RunOptions().fleet(fleet).listener(cancelling));

        assertThat(run.stopped()).contains("it was cancelled");
    }

    private void cancel() {
        trialgate.cancel(trialgate.find("latest"));
    }

    private Run runOn(int count, Eval.Builder eval) {
        for (int i = 0; i < count; i++) {
            workers.add(fleet.serve(eval, 1, DEAF));
        }
        return trialgate.run(eval.build(), new RunOptions().fleet(fleet));
    }

    private static Eval.Builder eval(Target target) {
        return eval(target, one());
    }

    private static Suite one() {
        return Suite.regression("s").cases(Case.of("yes", "yes")).grader(Graders.equalTo());
    }

    private static Eval.Builder eval(Target target, Suite suite) {
        return Eval.builder("demo")
                .target(target, Identity.of("git", "3f2a1c9"))
                .suite(suite);
    }

    private final class HookedStore implements Store {
        @Override
        public boolean put(String name, byte[] content) {
            beforePut.forEach((end, hook) -> {
                if (name.endsWith(end)) {
                    hook.run();
                }
            });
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
