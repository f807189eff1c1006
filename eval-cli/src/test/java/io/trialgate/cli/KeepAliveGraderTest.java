package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The grading program does what each case's output says, and notes its process in the file {@code started}. */
class KeepAliveGraderTest {
    private static final String PROGRAM = """
            import json, os, sys, time
            print(os.getpid(), file=open("started", "a"), flush=True)
            for line in sys.stdin:
                trial = json.loads(line)
                said = trial["output"]
                print("a log that says", {"pass": True}, flush=True)
                if said == "crash":
                    sys.exit("it broke")
                elif said == "hang":
                    time.sleep(600)
                elif said == "look":
                    said = json.dumps({"score": int(os.path.exists(trial["workdir"] + "/made"))})
                print(json.dumps({"id": trial["id"], **json.loads(said)}), flush=True)
            time.sleep(600)
            """;
    private static final String GRADER =
            "{type: command, command: [python3, grade.py], files: grade.py, keep_alive: true, min: 0.5%s}";

    private final EvalFolder folder;

    KeepAliveGraderTest(@TempDir Path path) throws IOException {
        folder = new EvalFolder(path).write("grade.py", PROGRAM);
    }

    @Test
    void oneProcessGradesEveryTrialAndEndsWithTheRun() throws Exception {
        List<Value> trials =
                run("", "{'score': 0.7}", "{'score': 0.2, 'reason': 'too short'}", "{'pass': false, 'score': 1}");
        assertThat(trials).map(trial -> trial.get("status").text()).containsExactly("passed", "failed", "failed");
        assertThat(trials.get(1).toString()).contains("too short");
        assertThat(started()).hasSize(1).noneMatch(KeepAliveGraderTest::isRunning);
    }

    @Test
    void anAnswerThatIsNoClearVerdictIsAGraderError() throws Exception {
        assertThat(run(
                        "",
                        "{}",
                        "{'passed': true}",
                        "{'score': 7}",
                        "{'score': NaN}",
                        "{'score': 1, 'error': 'no key'}",
                        "{'outage': 'down'}"))
                .map(trial -> trial.get("status").text())
                .hasSize(6)
                .containsOnly("grader_error");
    }

    @Test
    void aProcessThatCrashesOrHangsCostsOneTrialAndIsReplaced() throws Exception {
        List<Value> trials = run(", timeout: 3s", "crash", "{'score': 1}", "hang", "{'score': 0.9}");
        assertThat(trials)
                .map(trial -> trial.get("status").text())
                .containsExactly("grader_error", "passed", "grader_error", "passed");
        assertThat(trials.toString()).contains("it broke", "within its timeout of 3");
        assertThat(started()).noneMatch(KeepAliveGraderTest::isRunning);
    }

    @Test
    void itIsToldWhereEachTrialsFolderIs() throws Exception {
        folder.write("agent.py", """
                import json, sys
                task = json.load(sys.stdin)
                open(task["workdir"] + "/" + task["input"], "w")
                print("look")
                """)
                .eval(
                        "{type: command, command: [python3, agent.py]}\nenvironment: {type: directory}",
                        "graders: [" + GRADER.formatted("") + "]",
                        "{`id`: `a`, `input`: `made`}",
                        "{`id`: `b`, `input`: `other`}");
        assertThat(folder.statuses()).containsExactly("passed", "failed");
    }

    @Test
    void aCaseCannotKeepAProgramOfItsOwn() throws Exception {
        folder.write(
                "eval.yaml",
                "{name: e, target: {type: recorded}, suites: [{name: s, cases: [{id: a, output: x, graders: ["
                        + GRADER.formatted("") + "]}]}]}");
        assertThat(folder.refusal()).contains("give the grader to the suite");
    }

    private List<Value> run(String keys, String... outputs) throws Exception {
        String[] cases = IntStream.range(0, outputs.length)
                .mapToObj(i -> Json.write(Value.from(Map.of("id", "c" + i, "output", outputs[i].replace('\'', '"')))))
                .toArray(String[]::new);
        return folder.eval("{type: recorded}\nconcurrency: 1", "graders: [" + GRADER.formatted(keys) + "]", cases)
                .run();
    }

    private List<String> started() throws IOException {
        return Files.readAllLines(folder.path().resolve("started"));
    }

    /** A process that has ended, and that nobody has waited for yet, has no command. */
    private static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .filter(command -> command.contains("python"))
                .isPresent();
    }
}
