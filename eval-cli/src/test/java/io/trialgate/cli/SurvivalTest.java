package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.cli.LoopbackModel.Answer;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.Figures;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A long run under faults, a kill and an interrupt. */
class SurvivalTest {
    private static final List<Answer> FAULTS = List.of(
            new Answer(429, "{\"error\": {\"code\": \"rate_limit_exceeded\"}}"),
            new Answer(500, "{\"error\": \"oops\"}"),
            new Answer(503, "busy"),
            new Answer(200, "<html>gateway</html>"),
            new Answer(200, "{\"error\": {\"code\": 502, \"message\": \"upstream\"}}"),
            new Answer(200, "{\"choices\": [{\"mess"),
            new Answer(200, null));

    @TempDir
    Path folder;

    @Test
    void twoThousandTrialsWithAFifthOfRequestsFailingLoseAndRepeatNothing() throws Exception {
        Map<String, Random> dice = new ConcurrentHashMap<>();
        Queue<String> answered = new ConcurrentLinkedQueue<>();
        try (LoopbackModel model = new LoopbackModel(question -> {
            Random die = dice.computeIfAbsent(
                    question, unused -> new Random(new SplittableRandom(Long.parseLong(question)).nextLong()));
            if (die.nextInt(5) == 0) {
                return FAULTS.get(die.nextInt(FAULTS.size()));
            }
            answered.add(question);
            return truth(question);
        })) {
            Eval eval = Eval.from(model.writeEval(folder, 500, 4, 1)).build();
            Trialgate trialgate =
                    Trialgate.builder().store(folder.resolve("store")).build();
            Run run = trialgate.run(eval, new RunOptions().concurrency(64));
            assertThat(figures(run).count(Status.ENVIRONMENT_ERROR))
                    .isPositive()
                    .isEqualTo(2000 - answered.size());
            for (int segments = 0; segments < 10 && figures(run).count(Status.ENVIRONMENT_ERROR) > 0; segments++) {
                run = trialgate.resume(eval, run, new RunOptions().concurrency(64));
            }
            assertThat(answered).hasSize(2000);
            assertThat(run.trials().map(TrialRecord::name)).hasSize(2000).doesNotHaveDuplicates();
            assertThat(List.of(figures(run).count(Status.PASSED), figures(run).count(Status.FAILED)))
                    .containsExactly(1800L, 200L);
            assertThat(run.trials()
                            .mapToInt(trial -> trial.evidence().faults().size())
                            .sum())
                    .isEqualTo(model.requests.get() - 2000);
        }
    }

    @Test
    void aRunKilledAtAnyMomentResumesToTheSameTotals() throws Exception {
        Random random = new Random(7);
        try (LoopbackModel model = new LoopbackModel(SurvivalTest::slowTruth)) {
            Path file = model.writeEval(folder, 50, 2, 0);
            for (int kill = 0; kill < 20; kill++) {
                Path store = folder.resolve("store-" + kill);
                Process process = startAndAwait(model, 1 + random.nextInt(100), file, store);
                TimeUnit.MICROSECONDS.sleep(random.nextInt(10_000));
                process.destroyForcibly().waitFor();

                Trialgate trialgate = Trialgate.builder().store(store).build();
                Run killed = trialgate.find("latest");
                assertThat(figures(killed).trialCount()).isEqualTo(100);
                Figures totals = figures(trialgate.resume(Eval.from(file).build(), killed, new RunOptions()));
                assertThat(List.of(totals.count(Status.PASSED), totals.count(Status.FAILED)))
                        .containsExactly(90L, 10L);
                assertThat(totals.metric("tokens").orElseThrow().value()).isEqualTo(400);
            }
        }
    }

    @Test
    void aSignalStopsTheRunCleanlyAndSaysHowToResume() throws Exception {
        try (LoopbackModel model = new LoopbackModel(question -> {
            Thread.sleep(Integer.parseInt(question) < 5 ? 0 : Long.MAX_VALUE);
            return Answer.saying("yes");
        })) {
            Path store = folder.resolve("store");
            Process process = startAndAwait(model, 9, model.writeEval(folder, 50, 1, 0), store);
            process.destroy();
            assertThat(process.waitFor()).isEqualTo(4);
            Run run = Trialgate.builder().store(store).build().find("latest");
            assertThat(Files.readString(folder.resolve("printed")))
                    .contains("it was interrupted", "--resume " + run.id() + " --concurrency 4 --store");
            assertThat(List.of(figures(run).count(Status.PASSED), figures(run).count(Status.NOT_RUN)))
                    .containsExactly(5L, 45L);
        }
    }

    private Process startAndAwait(LoopbackModel model, int requests, Path eval, Path store)
            throws IOException, InterruptedException {
        int awaited = model.requests.get() + requests;
        Process process = Typed.process("run", eval.toString(), "--concurrency", "4", "--store", store.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("printed").toFile())
                .start();
        while (model.requests.get() < awaited && process.isAlive()) {
            Thread.sleep(1);
        }
        return process;
    }

    private static Answer truth(String question) {
        return Answer.saying(question.endsWith("0") ? "no" : "yes");
    }

    private static Answer slowTruth(String question) throws InterruptedException {
        Thread.sleep(5);
        return truth(question);
    }

    private static Figures figures(Run run) {
        return run.outcome().suites().get(0).figures();
    }
}
