package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trialgate.domain.Status;
import io.trialgate.domain.Task;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.ports.TrialExecutor;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Fleet;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.testkit.LocalExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that stay up, in whole runs. */
@Timeout(60)
class KeepAliveTest {
    /** Runs each task's input as a shell command. */
    static final String PROGRAM = """
            echo $$ >> "$1"
            field() { value=${line#*\\"$1\\":\\"}; printf %s "${value%%\\"*}"; }
            say() { echo "{\\"id\\": \\"$id\\", \\"$1\\": ${3:-\\"$2\\"}}"; }
            while read -r line; do last=$id; id=$(field id); eval "$(field input)"; done
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo boom >&2; exit 3                  | TARGET_ERROR      | exit code 3: boom          | 2
            echo down >&2; exit 75                 | ENVIRONMENT_ERROR | exit code 75: down         | 2
            echo yes; exit                         | TARGET_ERROR      | the last line was          | 2
            echo stuck >&2; sleep 60               | TARGET_ERROR      | standard error ends: stuck | 2
            head -c 17000000 /dev/zero; sleep 60   | TARGET_ERROR      | limit of 16 MB             | 2
            say error broken                       | TARGET_ERROR      | an error: broken           | 1
            say outage down                        | ENVIRONMENT_ERROR | an outage: down            | 1
            say output - NaN                       | TARGET_ERROR      | not JSON                   | 1
            """)
    void aFailureIsOneTrialsAlone(String task, Status status, String cause, int starts) throws IOException {
        List<TrialRecord> trials = run("echo earlier >&2; say output yes", task, "say output yes");
        assertThat(trials)
                .extracting(each -> each.trial().status())
                .containsExactly(Status.PASSED, status, Status.PASSED);
        assertThat(trials.get(1).evidence().faults())
                .singleElement()
                .asString()
                .contains(cause)
                .doesNotContain("earlier");
        assertThat(starts()).hasSize(starts);
    }

    @Test
    void logsEchoesAndStaleAnswersAreNotTheAnswer() throws IOException {
        assertAllPass(run(
                "echo hello; echo $line; say level info; say output yes; say output no",
                "(id=$last; say output no); say output yes"));
        assertThat(starts()).hasSize(1);
    }

    @Test
    void aProcessThatEndsBetweenTasksIsReplacedWithoutBlame() throws IOException {
        assertAllPass(run("say output yes; exit 1", "say output yes; sleep 0.2; exit 1", "say output yes"));
        assertThat(starts()).hasSize(3);
    }

    @Test
    void theTurnsOfASessionShareAProcessAndNoneOutlivesTheRun() throws IOException {
        String cases = IntStream.range(0, 12)
                .mapToObj(i ->
                        "{turns: ['n=%d; sleep 0.05; say output ok', ' say output $n'], expected: '%<d'}".formatted(i))
                .collect(Collectors.joining(", "));
        assertAllPass(runCases(3, cases, PROGRAM + "sleep 60\n"));
        assertThat(starts()).hasSizeBetween(1, 3);
    }

    @Test
    void aWorkerKeepsItsProcessAcrossBatchesAndEndsIt() throws IOException {
        Files.writeString(folder.resolve("app.sh"), PROGRAM);
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: kept
                concurrency: 1
                target: {type: command, command: [sh, app.sh, starts.log], keep_alive: true}
                suites:
                  - {name: a, graders: [equals], cases: &one [{input: say output ok, expected: ok}]}
                  - {name: b, graders: [equals], cases: *one}
                """);
        try (Trialgate trialgate = Trialgate.builder().build();
                Fleet fleet = trialgate.fleet(new LocalExecutor());
                TrialExecutor.Serving unused = fleet.serve(Eval.from(file), 1, new RunListener() {})) {
            trialgate
                    .run(Eval.from(file).build(), new RunOptions().fleet(fleet))
                    .requirePass();
            assertThat(starts()).hasSize(1).noneMatch(KeepAliveTest::isRunning);
        }
    }

    @Test
    void theTimeBeforeATaskIsReadIsReportedAsStartUp() throws Exception {
        Files.writeString(folder.resolve("app.sh"), "sleep 0.5\n" + PROGRAM);
        Target target = new Loading(
                        Plugins.installed(), folder, true, new Problems(), new EnvironmentVariables(System.getenv()))
                .require(
                        Spec.type("command")
                                .with("command", List.of("sh", "app.sh", "starts"))
                                .with("keep_alive", true),
                        options ->
                                options.provider(TargetProvider.class, "target").create(options));
        List<Duration> reported = new ArrayList<>();
        Attempt attempt = new Attempt() {
            @Override
            public Duration timeLeft() {
                return Duration.ofMinutes(1);
            }

            @Override
            public void reportStartUp(Duration time) {
                reported.add(time);
            }
        };
        target.run(new Task(Value.of("say output yes")), attempt);
        target.run(new Task(Value.of("say output yes")), attempt);
        target.endRun();
        assumeTrue(Files.isDirectory(Path.of("/proc/self")));
        assertThat(reported).singleElement().matches(time -> !time.isZero());
    }

    private List<TrialRecord> run(String... tasks) throws IOException {
        return runCases(
                1,
                IntStream.range(0, tasks.length)
                        .mapToObj(i -> "{id: c" + i + ", input: '" + tasks[i] + "', expected: 'yes'}")
                        .collect(Collectors.joining(", ")),
                PROGRAM);
    }

    private List<TrialRecord> runCases(int concurrency, String cases, String program) throws IOException {
        Files.writeString(folder.resolve("app.sh"), program);
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: kept
                concurrency: %d
                target: {type: command, command: [sh, app.sh, starts.log], keep_alive: true}
                suites: [{name: s, timeout: 3s, graders: [equals], cases: [%s]}]
                """.formatted(concurrency, cases));
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Run run = trialgate.run(Eval.from(file).build());
            assertThat(starts()).noneMatch(KeepAliveTest::isRunning);
            return run.trials().toList();
        }
    }

    private List<String> starts() throws IOException {
        return Files.readAllLines(folder.resolve("starts.log"));
    }

    private static void assertAllPass(List<TrialRecord> trials) {
        assertThat(trials)
                .isNotEmpty()
                .allSatisfy(each ->
                        assertThat(each.trial().status()).as(each.toString()).isEqualTo(Status.PASSED));
    }

    private static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(each -> each.info().command())
                .isPresent();
    }
}
