package io.trialgate.cli;

import static io.trialgate.Evals.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.ports.Plugins;
import io.trialgate.runtime.CaseEdit;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the builders whose adapters the starter leaves out, and those that make more than a plain key. */
class TypedEvalsTest {
    @TempDir
    Path folder;

    @Test
    void aReplayAnswersWithItsCalls() {
        passes(eval("stock")
                .target(agent((task, attempt) ->
                        attempt.call("stock", Map.of("item", task.text())).value()))
                .environment(replay().call("stock", Map.of("item", "nail"), 7).call("stock", Map.of("item", "bolt"), 0))
                .tool(readTool("stock", "Counts an item.").parameter("item", "string"))
                .suite(regression("counts")
                        .cases(testCase("nail", 7), testCase("bolt", 0))
                        .grader(number())));
    }

    @Test
    void aToolRunsItsSql() {
        passes(eval("notes")
                .target(agent((task, attempt) ->
                        attempt.call("note", Map.of("text", task.text())).value()))
                .environment(sqlite().fixture("CREATE TABLE notes (text TEXT);"))
                .tool(writeTool("note", "Keeps a note.")
                        .parameter("text", "string")
                        .sql("INSERT INTO notes VALUES (:text)"))
                .suite(regression("kept")
                        .cases(testCase("milk", "milk"))
                        .grader(equalTo().actualAt("/state/notes/0/text"))));
    }

    @Test
    void severalRecordedColumnsMakeAnObject() throws IOException {
        Path rows = Files.writeString(folder.resolve("rows.csv"), "input,team,level\nHelp,billing,high\n");
        passes(eval("triage")
                .target(recorded().outputFrom("team", "level"))
                .suite(regression("rows")
                        .cases(rows)
                        .grader(expression("output.team == 'billing' && output.level == 'high'"))));
    }

    @Test
    void programsAnswerAndGradeCasesFromAJar() throws IOException {
        Path jar = folder.resolve("my cases.jar");
        try (FileSystem entries = FileSystems.newFileSystem(jar, Map.of("create", true))) {
            Files.writeString(entries.getPath("faq.csv"), "input,expected\nOpen?,yes\n");
        }
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader())) {
            passes(eval("faq")
                    .plugins(Plugins.from(loader))
                    .target(command("echo", "yes"))
                    .suite(regression("faq")
                            .casesFromResource("faq.csv")
                            .grader(equalTo())
                            .grader(commandGrader("true").timeout(Duration.ofSeconds(30)))));
        }
    }

    @Test
    void casesOnTheClassPathAreNotEdited() throws IOException {
        Path file = Files.writeString(folder.resolve("eval.yaml"), """
                name: faq
                target: {type: recorded}
                suites: [{name: faq, cases: "classpath:faq.csv", graders: equals}]
                """);
        Files.writeString(folder.resolve("faq.csv"), "id,output,expected\na,yes,yes\nb,no,no\n");
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThatThrownBy(() -> trialgate().build().cases(file).retire(CaseEdit.of("a", "obsolete")))
                    .hasMessageContaining("a copy on the class path");
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    private static void passes(Eval.Builder eval) {
        try (Trialgate trialgate = trialgate().build()) {
            assertThat(trialgate.run(eval.build()).requirePass().trials()).isNotEmpty();
        }
    }
}
