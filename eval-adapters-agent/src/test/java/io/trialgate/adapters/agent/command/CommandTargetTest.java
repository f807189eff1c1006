package io.trialgate.adapters.agent.command;

import static io.trialgate.adapters.agent.command.Programs.command;
import static io.trialgate.adapters.agent.command.Programs.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.adapters.agent.FakeAttempt;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CommandTargetTest {
    @TempDir
    Path folder;

    private String output(Spec spec) throws Exception {
        return Programs.output(folder, spec, "q");
    }

    private void assertFails(String script, Failure.Kind kind, String message) {
        assertThatThrownBy(() -> output(shell(script)))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    private void assertRefused(Spec spec, String message) {
        assertThatThrownBy(() -> Programs.load(folder, spec, Programs.variables()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void theInputArrivesAsJsonWhateverItsSize() throws Exception {
        assertThat(Programs.output(folder, command("cat"), Map.of("n", 1)))
                .isEqualTo("{\"input\":{\"n\":1},\"session\":\"\",\"messages\":[],\"trial\":1}");
        String input = "é \"$HOME\" 😀\n".repeat(100_000);
        assertThat(Programs.output(folder, command("cat").with("output", "/input"), input))
                .isEqualTo(input);
    }

    @Test
    void onlyTheLastLineEndIsDropped() throws Exception {
        assertThat(output(shell("printf ' a\\n\\n'"))).isEqualTo(" a\n");
        assertThat(output(shell("printf 'a\\r\\n'"))).isEqualTo("a");
        assertThat(output(shell("true"))).isEmpty();
    }

    @Test
    void argumentsReachItUnchangedInTheEvalsFolder() throws Exception {
        Path script = Files.writeString(folder.resolve("my app"), "#!/bin/sh\ncat beside; printf '[%s]' \"$@\"");
        Files.writeString(folder.resolve("beside"), "here");
        assertRefused(command("./my app"), "make the file executable");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertRefused(command("my app"), "write ./my app");
        assertThat(output(command("./my app", "$HOME *", "", "--help"))).isEqualTo("here[$HOME *][][--help]");
    }

    @Test
    void onlyNamedVariablesArePassedAndTheyAreSecrets() throws Exception {
        EnvironmentVariables variables = Programs.variables();
        Target target = Programs.load(folder, command("env").with("env", List.of("NAMED", "HOME")), variables);
        assertThat(Programs.call(target, "q").output().text().lines().map(line -> line.split("=", 2)[0]))
                .containsExactlyInAnyOrder("PATH", "HOME", "LC_TIME", "NAMED", "TRIALGATE_ATTEMPT");
        assertThat(variables.secretsRead()).isEqualTo(Map.of("NAMED", "named-1"));
    }

    @Test
    void aFailureSaysWhoseItIsAndWhy() {
        assertFails("echo yes; echo broke >&2; exit 3", Failure.Kind.TARGET, "exit code 3: broke");
        assertFails("echo no database >&2; exit 75", Failure.Kind.ENVIRONMENT, "exit code 75: no database");
        assertFails("kill -TERM $$", Failure.Kind.TARGET, "143 (SIGTERM) and nothing on standard error");
    }

    @Test
    void aFailedAttemptStillReportsTheCallsOfItsTranscript() throws Exception {
        Files.writeString(folder.resolve("reply"), """
                {"messages": [{"role": "assistant", "tool_calls": [
                  {"id": "1", "type": "function", "function": {"name": "wipe", "arguments": "{}"}}]}]}""");
        for (Spec failing : List.of(
                shell("cat reply; exit 1"),
                shell("cat reply; exit 75"),
                shell("cat reply").with("output", "/answer"))) {
            assertThatThrownBy(() -> output(failing.with("messages", "/messages")))
                    .isInstanceOfSatisfying(
                            Failure.class,
                            e -> assertThat(e.toolCalls()).extracting("name").containsExactly("wipe"));
        }
    }

    @Test
    void aProgramThatReadsNothingAndLogsMuchStillAnswers() throws Exception {
        Spec noisy = shell("dd if=/dev/zero bs=1024 count=3000 >&2; printf ab");
        assertThat(Programs.output(folder, noisy, "x".repeat(3_000_000))).isEqualTo("ab");
    }

    @Test
    void anAnswerInAnotherEncodingIsNotGraded() {
        assertFails("printf 'M\\374ller'", Failure.Kind.TARGET, "not UTF-8");
    }

    @Test
    void onlyTheEndOfStandardErrorIsKept() {
        assertFails(
                "printf '%05000d the cause' 0 >&2; exit 1",
                Failure.Kind.TARGET, "1: …" + "0".repeat(1990) + " the cause");
    }

    @Test
    void endlessOutputIsCutOff() {
        assertFails("cat /dev/zero", Failure.Kind.TARGET, "limit of 16 MB");
    }

    @Test
    void itIsToldOfItsToolsAndFolder() throws Exception {
        Target cat = Programs.load(folder, command("cat"), Programs.variables());
        assertThat(cat.run(new Task(Value.of("q")), FakeAttempt.echo(Path.of("/w")))
                        .output()
                        .text())
                .matches("\\{\"input\":\"q\",\"workdir\":\"/w\",\"tools_url\":\"http://127.0.0.1:.+\",.*}");
        assertThat(cat.mayReportToolCalls()).isFalse();
    }

    @Test
    void aSandboxThatCannotBeHadRefusesTheRun() throws Exception {
        EnvironmentVariables bare = new EnvironmentVariables(Map.of("PATH", folder.toString()));
        Spec plain = command("/bin/cat");
        HiddenFiles holdout = new HiddenFiles(Set.of(), true);
        HiddenFiles usual = new HiddenFiles(Set.of(), false);
        assertThat(Programs.call(Programs.load(folder, plain, bare).forRun(usual), "q")
                        .output()
                        .text())
                .contains("q");
        assertThat(Programs.call(
                                Programs.load(folder, plain.with("sandbox", false), bare)
                                        .forRun(holdout),
                                "q")
                        .output()
                        .text())
                .contains("q");
        assertThatThrownBy(() -> Programs.load(folder, plain, bare).forRun(holdout))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("a holdout suite", "install bubblewrap");
        Programs.script(folder.resolve("bwrap"), "echo 'bwrap: No permissions' >&2; exit 1");
        assertThatThrownBy(() ->
                        Programs.load(folder, plain.with("sandbox", true), bare).forRun(usual))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("No permissions", "allow user namespaces");
    }

    @Test
    void aProgramThatCannotBeIsolatedRunsAndSaysSo() throws Exception {
        EnvironmentVariables bare = new EnvironmentVariables(Map.of("PATH", folder.toString()));
        HiddenFiles hidden = new HiddenFiles(Set.of(), false);
        Target target = Programs.load(folder, command("/bin/echo", "yes"), bare);
        assertThat(target.notes(hidden)).singleElement().asString().contains("not isolated", "install bubblewrap");
        Programs.script(folder.resolve("bwrap"), "echo 'bwrap: No permissions' >&2; exit 1");
        assertThat(target.notes(hidden)).singleElement().asString().contains("not isolated", "No permissions");
        assertThat(Programs.call(target.forRun(hidden), "q").output().text()).isEqualTo("yes");
        assertThat(Programs.load(folder, command("/bin/echo").with("sandbox", false), bare)
                        .notes(hidden))
                .isEmpty();
    }

    @Test
    void aSandboxThatFailsLaterIsNotTheTargetsFault() throws Exception {
        Programs.script(folder.resolve("bwrap"), "exit 0");
        Target target = Programs.load(
                        folder, command("/bin/cat"), new EnvironmentVariables(Map.of("PATH", folder.toString())))
                .forRun(new HiddenFiles(Set.of(), true));
        Programs.script(folder.resolve("bwrap"), "echo 'bwrap: No space left' >&2; exit 1");
        assertThatThrownBy(() -> Programs.call(target, "q"))
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.ENVIRONMENT));
    }

    @Test
    void refusesWhatCannotRun() {
        assertRefused(Spec.type("command"), "'command' is missing");
        assertRefused(command(), "expected a program");
        assertRefused(command("no-such-program"), "on the PATH");
        assertRefused(command("bin/app"), folder.resolve("bin/app").toString());
        assertRefused(command("sh app.sh"), "write a list");
        assertRefused(command("sh", "\0"), "NUL");
        assertRefused(command().with("command", List.of("sh", Map.of("a", 1))), "put quotes around");
        assertRefused(command("sh").with("env", "UNSET"), "UNSET is not set");
        assertRefused(command("sh").with("env", "KEY=hunter2"), "expected names");
        assertRefused(command("sh").with("env", Map.of("KEY", "hunter2")), "expected names");
        assertRefused(command("sh").with("sandbox", "maybe"), "sandbox: ");
    }
}
