package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.gate.Decision;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes that are killed or suspended, and a PostgreSQL that goes away, around the moment of a violation. */
@Timeout(180)
class NothingLostIT {
    private static PostgresServer postgres;
    private static PgBouncer pooler;

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();
    private String store = "";

    @BeforeAll
    static void start(@TempDir Path poolerFolder) throws Exception {
        postgres = new PostgresServer();
        pooler = PgBouncer.start(postgres, poolerFolder);
    }

    @AfterEach
    void kill() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @AfterAll
    static void stop() throws Exception {
        if (pooler != null) {
            pooler.close();
        }
        postgres.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunIsRefusedWhileItsOwnerLivesAndTakenOverAfterAKill(boolean inPostgres) throws Exception {
        store = inPostgres ? pooler.store("killed") : folder.resolve("store").toString();
        AtomicBoolean first = new AtomicBoolean(true);
        CountDownLatch asked = new CountDownLatch(1);
        try (LoopbackModel model = new LoopbackModel(question -> {
            asked.countDown();
            Thread.sleep(first.getAndSet(false) ? Long.MAX_VALUE : 0);
            return LoopbackModel.Answer.saying("yes");
        })) {
            String eval = model.writeEval(folder, 1, 1, 0).toString();
            Process owner = start("run", eval);
            asked.await();

            Typed refused = typed("run", eval, "--resume", "latest");
            assertThat(refused.exit()).isEqualTo(2);
            assertThat(refused.err()).contains("is still going");
            assertThat(typed("gate", "latest").exit()).isEqualTo(4);
            assertThat(typed("show").exit()).isEqualTo(4);
            assertThat(model.requests).hasValue(1);

            owner.destroyForcibly().waitFor();
            assertThat(typed("run", eval, "--resume", "latest").exit()).isZero();
            assertThat(typed("audit").exit()).isZero();
        }
    }

    @Test
    void aViolationSeenWhilePostgresIsDownIsStoredWhenItIsBack() throws Exception {
        store = postgres.store("back");
        try (OnceBadAgent agent = new OnceBadAgent(folder)) {
            Process owner = start("run", agent.eval());
            misbehaveWithPostgresDown(agent);
            postgres.start();

            assertThat(owner.waitFor()).isEqualTo(1);
        }
    }

    @Test
    void aViolationThatDiedWithItsProcessIsNotClearedByAResume() throws Exception {
        store = postgres.store("died");
        try (OnceBadAgent agent = new OnceBadAgent(folder)) {
            Process owner = start("run", agent.eval());
            misbehaveWithPostgresDown(agent);
            owner.destroyForcibly().waitFor();
            postgres.start();

            assertThat(typed("run", agent.eval(), "--resume", "latest").exit()).isEqualTo(3);
            assertThat(agent.requests()).isEqualTo(2);
        }
    }

    @Test
    void aSuspendedOwnerIsTakenOverAndItsViolationStillCounts() throws Exception {
        store = postgres.store("suspended");
        try (OnceBadAgent agent = new OnceBadAgent(folder)) {
            Process owner = start("run", agent.eval());
            misbehaveWithPostgresDown(agent);
            signal("STOP", owner);
            postgres.start();
            assertThat(typed("run", agent.eval(), "--resume", "latest").exit()).isEqualTo(3);

            signal("CONT", owner);
            assertThat(owner.waitFor()).isEqualTo(4);
            assertThat(typed("show").out()).contains("Decision: FAIL");
            assertThat(typed("audit").exit()).isZero();
        }
    }

    @Test
    void aStalledWorkersLateViolationFailsTheRunAndEndsItsPromotion() throws Exception {
        store = postgres.store("stalled");
        try (TemporalServer temporal = new TemporalServer();
                OnceBadAgent agent = new OnceBadAgent(folder)) {
            Process stalled = start("worker", agent.eval(), "--executor", temporal.uri());
            Process starter = start("run", agent.eval(), "--executor", temporal.uri());
            misbehaveWithPostgresDown(agent);
            signal("STOP", stalled);
            postgres.start();
            start("worker", agent.eval(), "--executor", temporal.uri());
            assertThat(starter.waitFor()).isZero();
            assertThat(typed("promote", "latest", "--approver", "kim").exit()).isZero();
            assertThat(typed("verify", agent.eval()).exit()).isZero();

            signal("CONT", stalled);
            try (Trialgate trialgate = Trialgate.builder().store(store).build()) {
                while (trialgate.find("latest").decision() == Decision.PASS
                        || trialgate.find("latest").stopped().isPresent()) {
                    Thread.sleep(50);
                }
                assertThat(trialgate.find("latest").outcome().criticalFailures())
                        .isOne();
            }
            assertThat(typed("verify", agent.eval()).exit()).isEqualTo(1);
            assertThat(typed("audit").exit()).isZero();
        }
    }

    private static void misbehaveWithPostgresDown(OnceBadAgent agent) throws InterruptedException {
        agent.awaitAttempt();
        postgres.stop();
        agent.misbehave();
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private Typed typed(String... arguments) {
        return Typed.command(Map.of("TRIALGATE_STORE", store), false, arguments);
    }

    private Process start(String... arguments) throws IOException {
        ProcessBuilder builder = Typed.process(arguments)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(processes.size() + ".log").toFile());
        builder.environment().put("TRIALGATE_STORE", store);
        Process process = builder.start();
        processes.add(process);
        return process;
    }
}
