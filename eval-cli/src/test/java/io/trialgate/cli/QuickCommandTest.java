package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class QuickCommandTest {
    @TempDir
    Path folder;

    private final CountDownLatch hanging = new CountDownLatch(1);
    private LoopbackModel model;
    private String eval;
    private final Queue<String> asked = new ConcurrentLinkedQueue<>();
    private volatile int answeredBeforeHanging = Integer.MAX_VALUE;
    private volatile boolean keyWorks = true;

    @BeforeEach
    void writeEval() throws IOException {
        model = new LoopbackModel(question -> {
            asked.add(question);
            if (asked.size() > answeredBeforeHanging) {
                hanging.countDown();
                new CountDownLatch(1).await();
            }
            return keyWorks ? LoopbackModel.Answer.saying("yes") : new LoopbackModel.Answer(401, "{}");
        });
        Path file = model.writeEval(folder, 200, 1, 0);
        eval = Files.writeString(file, "gate: [{metric: pass_rate, min: 0.5}]\n", StandardOpenOption.APPEND)
                .toString();
    }

    @AfterEach
    void close() {
        model.close();
    }

    @Test
    void noCommandCountsTheCasesThatWereLeftOut() {
        Typed run = type("run", eval, "--quick", "--concurrency", "1");
        assertThat(run.err()).contains("To run the rest").doesNotContain("--quick");
        assertThat(type("show").out()).contains("left out by the quick run").doesNotContain("/200");
        assertThat(type("list").out()).contains("early").doesNotContain("/200");
        assertThat(type("history", "-o", folder.resolve("history.html").toString())
                        .out())
                .contains("early")
                .doesNotContain("/200");
        assertThat(type("trials").out()).contains("passed").doesNotContain("not_run");
        assertThat(type("trials", "--status", "unresolved").out()).isEmpty();
        assertThat(type("trials", "--status", "not_run").out()).contains("not_run");
        assertThat(type("trials", "--json").out()).hasLineCount(200);
    }

    @Test
    void theCommandThatGoesOnWithAStoppedRunIsQuickToo() {
        keyWorks = false;
        assertThat(type("run", eval, "--quick").err()).containsPattern("To run what is unresolved: .* --quick");
    }

    @Test
    @Timeout(60)
    void aKilledRunGoesOnWithItsSeed() throws Exception {
        answeredBeforeHanging = 3;
        ProcessBuilder command = Typed.process("run", eval, "--quick", "--seed", "7", "--concurrency", "1");
        command.environment().put("TRIALGATE_STORE", folder.resolve("store").toString());
        Process process = command.start();
        try {
            hanging.await();
        } finally {
            process.destroyForcibly().waitFor();
        }
        answeredBeforeHanging = Integer.MAX_VALUE;

        assertThat(type("run", eval, "--resume", "latest", "--quick").out()).contains("(seed 7)", "PASS");
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
