package io.trialgate.adapters.agent.command;

import static io.trialgate.adapters.agent.command.Programs.shell;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux tells whose a detached process is")
class ChildProcessesTest {
    /** A plain child, an orphan with no variables, one in a new session, and one with neither session nor parent. */
    private static final String CHILDREN = """
            sleep 100 & echo $! >> pids
            (env -i sleep 100 & echo $! >> pids)
            setsid sleep 100 & echo $! >> pids
            (setsid sleep 100 > /dev/null 2>&1 & echo $! >> pids)
            echo $$ >> pids
            sleep 0.2
            : > ready
            """;

    @TempDir
    Path folder;

    @Test
    void childrenThatHoldThePipesNeitherDelayNorOutliveTheAnswer() throws Exception {
        assertThat(Programs.output(folder, shell(CHILDREN + "echo yes"), "x".repeat(1_000_000)))
                .isEqualTo("yes");
        assertAllEnded(folder);
    }

    @Test
    void anInterruptEndsThemAllAndNoOtherAttempt() throws Exception {
        FutureTask<String> hanging =
                new FutureTask<>(() -> Programs.output(folder, shell("trap '' TERM\n" + CHILDREN + "wait"), "q"));
        FutureTask<String> other = new FutureTask<>(
                () -> Programs.output(folder, shell(": > other; until [ -f go ]; do sleep 0.05; done; echo yes"), "q"));
        Thread thread = new Thread(hanging);
        thread.start();
        new Thread(other).start();
        await(() -> Files.exists(folder.resolve("ready")) && Files.exists(folder.resolve("other")));
        thread.interrupt();
        assertThatThrownBy(hanging::get).hasCauseInstanceOf(InterruptedException.class);
        assertAllEnded(folder);
        Files.createFile(folder.resolve("go"));
        assertThat(other.get()).isEqualTo("yes");
    }

    @Test
    void manyProgramsThatEndAtOnceLeaveNothing() throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            Path own = Files.createDirectory(folder.resolve("" + i));
            threads.add(new Thread(new FutureTask<>(() -> Programs.output(own, shell(CHILDREN + "wait"), "q"))));
        }
        threads.forEach(Thread::start);
        await(() -> IntStream.range(0, threads.size()).allMatch(i -> Files.exists(folder.resolve(i + "/ready"))));
        threads.forEach(Thread::interrupt);
        for (int i = 0; i < threads.size(); i++) {
            threads.get(i).join();
            assertAllEnded(folder.resolve("" + i));
        }
    }

    private Process startHost() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName())
                .directory(folder.toFile())
                .start();
        await(() -> Files.exists(folder.resolve("ready")));
        return jvm;
    }

    @Test
    void killingTheJvmEndsThemAllToo() throws Exception {
        Process jvm = startHost();
        // The watcher is started just after the program.
        await(() -> jvm.children().count() == 2);

        jvm.destroyForcibly();

        await(() -> survivors(folder).isEmpty());
        assertAllEnded(folder);
    }

    @Test
    void stoppingTheJvmEndsThemAllAndBlamesNoTarget() throws Exception {
        Process jvm = startHost();

        jvm.toHandle().destroy();
        assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8)).contains("interrupted");
        assertAllEnded(folder);
    }

    @Test
    void theProgramIsOutOfReachOfTheTerminalsSignals() throws Exception {
        assertThat(Programs.output(
                        folder, shell("set -- $(cat /proc/$$/stat); [ $5 = $$ ] && echo leads its group"), "q"))
                .isEqualTo("leads its group");
    }

    private static void assertAllEnded(Path folder) throws IOException {
        assertThat(Files.readAllLines(folder.resolve("pids"))).hasSize(5);
        assertThat(survivors(folder)).isEmpty();
    }

    private static List<ProcessEntry> survivors(Path folder) throws IOException {
        return Files.readAllLines(folder.resolve("pids")).stream()
                .flatMap(pid -> ProcessEntry.of(Long.parseLong(pid)).stream())
                .filter(ProcessEntry::alive)
                .toList();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }

    /** An application that is slow to interrupt its trials when it is told to stop. */
    static final class Host {
        private Host() {}

        public static void main(String[] arguments) throws Failure {
            Thread trial = Thread.currentThread();
            Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> {
                trial.join(500);
                trial.interrupt();
                trial.join();
                return true;
            })));
            try {
                Programs.output(Path.of(""), shell(CHILDREN + "wait"), "q");
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
        }
    }
}
