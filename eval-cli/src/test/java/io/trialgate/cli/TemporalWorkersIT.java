package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.cli.LoopbackModel.Answer;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Purge;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs on two workers, each a process of its own, with the store in PostgreSQL. */
@Timeout(180)
class TemporalWorkersIT {
    private static final int SLOTS = 8;

    @TempDir
    static Path folder;

    private static TemporalServer temporal;
    private static PostgresServer postgres;
    private static LoopbackModel model;
    private static String store;
    private static Trialgate trialgate;
    private static String eval;
    private static final List<Process> workers = new ArrayList<>();
    private static final Map<String, Integer> asked = new ConcurrentHashMap<>();
    private static final AtomicInteger underWay = new AtomicInteger();
    private static final AtomicInteger mostAtOnce = new AtomicInteger();
    private static volatile long replyMillis;

    @BeforeAll
    static void start() throws Exception {
        temporal = new TemporalServer();
        postgres = new PostgresServer();
        store = postgres.store("workers");
        trialgate = Trialgate.builder().store(store).build();
        model = new LoopbackModel(question -> {
            asked.merge(question, 1, Integer::sum);
            mostAtOnce.accumulateAndGet(underWay.incrementAndGet(), Math::max);
            Thread.sleep(replyMillis);
            underWay.decrementAndGet();
            return Answer.saying(question.endsWith("0") ? "an unwelcome answer" : "yes");
        });
        eval = model.writeEval(folder, 1, 1, 0).toString();
    }

    @BeforeEach
    void haveTwoWorkers() throws Exception {
        asked.clear();
        underWay.set(0);
        mostAtOnce.set(0);
        replyMillis = 0;
        workers.removeIf(worker -> !worker.isAlive());
        while (workers.size() < 2) {
            Path log = Files.createTempFile(folder, "worker", ".log");
            Process worker =
                    command(log, "worker", eval, "--executor", temporal.uri(), "--slots", String.valueOf(SLOTS));
            workers.add(worker);
            until(() -> log.toFile().length() > 0);
            assertThat(log).content().startsWith("Working for live");
        }
    }

    @AfterAll
    static void stop() throws IOException {
        workers.forEach(worker -> worker.destroyForcibly().onExit().join());
        model.close();
        temporal.close();
        postgres.close();
    }

    @Test
    void workersGiveWhatOneProcessGivesAndTellTemporalNoText() throws Exception {
        model.writeEval(folder, 60, 2, 0);
        replyMillis = 200;
        Value remote = typed("run", eval, "--executor", temporal.uri(), "--concurrency", "11")
                .json();
        assertThat(mostAtOnce.get()).isBetween(SLOTS + 1, 11);
        Value local = typed("run", eval).json();
        for (String part : List.of("/digests", "/decision", "/suites/s/trials")) {
            assertThat(remote.at(part)).isEqualTo(local.at(part)).isNotEqualTo(Value.MISSING);
        }
        assertThat(statuses(remote)).hasSize(120).isEqualTo(statuses(local));
        assertThat(temporal.histories("trialgate-" + remote.get("run").text() + "-1")
                        .toString())
                .contains("batch")
                .doesNotContain("unwelcome", "yes", model.url());
    }

    @Test
    void workersStopAQuickRunEarlyAndAResumeRepeatsNoCall() throws Exception {
        Path file = model.writeEval(folder, 200, 1, 0);
        Files.writeString(file, "gate: [{metric: pass_rate, min: 0.5}]\n", StandardOpenOption.APPEND);
        Value early = typed("run", eval, "--executor", temporal.uri(), "--quick", "--seed", "1")
                .json();
        assertThat(early.get("decision").text()).isEqualTo("pass");
        assertThat(asked).hasSizeLessThan(100);
        typed(
                "run",
                eval,
                "--executor",
                temporal.uri(),
                "--resume",
                early.get("run").text());
        assertThat(asked.values()).hasSize(200).containsOnly(1);
    }

    @Test
    void workersReadAttachmentsFromTheStore() throws Exception {
        model.writeEval(folder, 1, 1, 0);
        byte[] image = Arrays.copyOf(Album.png("red"), 1 << 20);
        Files.write(folder.resolve("red.png"), image);
        Files.writeString(
                folder.resolve("cases.jsonl"),
                "{\"input\": \"q\", \"attachments\": \"red.png\", \"expected\": \"yes\"}");
        Value run = typed("run", eval, "--executor", temporal.uri()).json();
        assertThat(run.at("/suites/s/trials/passed")).isEqualTo(Value.of(1));
        assertThat(asked.keySet())
                .singleElement()
                .asString()
                .contains(Base64.getEncoder().encodeToString(image));
        assertThat(trialgate.purge(Purge.ofRun(run.get("run").text())).attachments())
                .isEqualTo(1);
    }

    @Test
    void theCostLimitHoldsAcrossWorkers() throws Exception {
        Path file = model.writeEval(folder, 100, 1, 0);
        Files.writeString(
                file, Files.readString(file).replace("retries:", "price: {input: 0, output: 1000000}, retries:"));
        Value run = typed("run", eval, "--executor", temporal.uri(), "--concurrency", "16", "--max-cost", "20")
                .json();
        assertThat(asked).hasSize(20);
        assertThat(run.at("/suites/s/trials/not_run")).isEqualTo(Value.of(80));
    }

    @Test
    void aCancelledRunAbandonsItsTrialsAndCanBeResumed() throws Exception {
        model.writeEval(folder, 40, 1, 1);
        replyMillis = Long.MAX_VALUE;
        Process starter = command(
                folder.resolve("starter.log"), "run", eval, "--executor", temporal.uri(), "--concurrency", "16");
        until(() -> asked.size() == 2 * SLOTS);
        String run = trialgate.find("latest").id();
        assertThat(typed("cancel", run, "--executor", temporal.uri()).exit()).isZero();
        assertThat(starter.waitFor()).isEqualTo(4);
        replyMillis = 0;
        Value resumed = typed("run", eval, "--resume", run, "--executor", temporal.uri())
                .json();
        assertThat(resumed.at("/suites/s/trials/passed")).isEqualTo(Value.of(36));
    }

    @Test
    void killingTheStarterAWorkerAndPostgresLosesNoTrialAndCountsNoneTwice() throws Exception {
        model.writeEval(folder, 5000, 1, 0);
        Process starter = command(
                folder.resolve("starter.log"), "run", eval, "--executor", temporal.uri(), "--concurrency", "16");
        until(() -> asked.size() > 500);
        starter.destroyForcibly().waitFor();
        until(() -> asked.size() > 1000);
        workers.get(0).destroyForcibly().waitFor();
        until(() -> asked.size() > 2000);
        postgres.restart();
        Value run = typed("attach", "--executor", temporal.uri()).json();

        List<String> statuses = statuses(run);
        assertThat(statuses).hasSize(5000).doesNotHaveDuplicates();
        assertThat(List.of(run.at("/suites/s/trials/passed"), run.at("/suites/s/trials/failed")))
                .containsExactly(Value.of(4500), Value.of(500));
        // A model may be asked again, but only for the trials that were under way.
        assertThat(asked.values().stream().mapToInt(times -> times - 1).sum()).isLessThanOrEqualTo(2 * SLOTS);
        assertThat(typed("audit").exit()).isZero();
    }

    @Test
    void aWorkerThatIsStoppedLetsItsTrialsEnd() throws Exception {
        Process starter = fillEverySlotAtAService();
        workers.get(0).destroy();
        assertThat(workers.get(0).waitFor()).isZero();
        starter.waitFor();
        assertThat(typed("show").json().at("/suites/s/trials/passed")).isEqualTo(Value.of(14));
    }

    @Test
    void aLostAttemptAtAServiceIsNotRepeated() throws Exception {
        Process starter = fillEverySlotAtAService();
        workers.get(0).destroyForcibly().waitFor();
        starter.waitFor();
        assertThat(typed("show").json().at("/suites/s/trials/environment_error"))
                .isEqualTo(Value.of(SLOTS));
        assertThat(asked.values()).containsOnly(1);
        assertThat(folder.resolve("starter.log")).content().contains("a worker fell silent");
    }

    private static Process fillEverySlotAtAService() throws Exception {
        Path file = model.writeEval(folder, 2 * SLOTS, 1, 0);
        String service = "target: {type: http, url: '" + model.url()
                + "', body: {messages: [{content: '{{input}}'}]}, output: /choices/0/message/content}";
        Files.writeString(file, Files.readString(file).replaceFirst("target: .*", service));
        replyMillis = 3000;
        Process starter = command(
                folder.resolve("starter.log"), "run", eval, "--executor", temporal.uri(), "--concurrency", "16");
        until(() -> asked.size() == 2 * SLOTS);
        return starter;
    }

    private static List<String> statuses(Value run) {
        return trialgate
                .find(run.get("run").text())
                .trials()
                .map(trial -> trial.name() + " " + trial.status())
                .toList();
    }

    private static Typed typed(String... arguments) {
        Typed typed = Typed.command(
                Map.of("TRIALGATE_STORE", store),
                false,
                Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new));
        assertThat(typed.out()).as(typed.err()).isNotEmpty();
        return typed;
    }

    private static Process command(Path log, String... arguments) throws IOException {
        ProcessBuilder process =
                Typed.process(arguments).redirectErrorStream(true).redirectOutput(log.toFile());
        process.environment().put("TRIALGATE_STORE", store);
        return process.start();
    }

    private static void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }
}
