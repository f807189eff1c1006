package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Task;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs programs under the real bubblewrap. It needs {@code -Dbwrap=PATH}. */
@Timeout(120)
class SandboxIT {
    private static final String PATH = Path.of(System.getProperty("bwrap")).getParent() + ":/usr/bin:/bin";

    @TempDir
    Path checkout;

    @TempDir
    Path elsewhere;

    private Path folder;

    @BeforeEach
    void writeTheProject() throws IOException {
        folder = checkout.resolve("evals");
        for (String file : List.of(
                ".git/objects/a",
                "evals/.trialgate/store.json",
                "evals/.trialgate/runs/old",
                "evals/code",
                "evals/fixtures/a",
                "evals/fixtures/b")) {
            Files.createDirectories(checkout.resolve(file).getParent());
            Files.writeString(checkout.resolve(file), "text");
        }
        Files.writeString(folder.resolve("cases.jsonl"), "{\"input\": \"q\", \"expected\": \"42\"}\n");
        Files.createSymbolicLink(folder.resolve("link"), Path.of("cases.jsonl"));
        Files.writeString(elsewhere.resolve("other-attempt"), "text");
    }

    @ParameterizedTest
    @CsvSource({
        "regression, 'sandbox: true', code",
        "holdout, '', code",
        "holdout, 'sandbox: false', code cases link eval store old git other process",
        "regression, 'sandbox: false', code cases link eval store old git other process",
        "regression, '', code git other process"
    })
    void aProgramReadsItsAnswersOnlyIfTheEvalSaysSo(String kind, String key, String read) throws Exception {
        Files.writeString(folder.resolve("app.sh"), """
                try() { if [ -n "$(find -L "$2" -type f -exec cat {} +)" ]; then printf '%%s ' "$1"; fi; }
                try code code; try cases cases.jsonl; try link link; try eval eval.yaml; try store ../store
                try old .trialgate; try git ../.git; try other %s; try process /proc/%s/cmdline
                """.formatted(
                        elsewhere, ProcessHandle.current().pid()));
        assertPasses("""
                target: {type: command, command: [sh, app.sh], %s}
                suites: [{name: s, kind: %s, cases: cases.jsonl, graders: [{type: equals, value: %s}]}]
                """.formatted(key, kind, read));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sandbox: true",
                "sandbox: true, keep_alive: true",
                "sandbox: {network: []}",
                "sandbox: {network: []}, keep_alive: true"
            })
    void aProgramReadsItsAttachmentsInTheSandbox(String keys) throws Exception {
        Album album = new Album(folder);
        album.images("red", "blue");
        album.write("app.sh", AttachmentTargetsTest.PROGRAM);
        assertPasses("target: {type: command, command: [sh, app.sh], " + keys + "}\n" + AttachmentTargetsTest.SUITES);
    }

    @Test
    void byDefaultAProgramStillWritesAndReadsItsWholeFolder() throws Exception {
        Files.writeString(folder.resolve("app.sh"), """
                set -e
                echo started > app.log; echo kept > %s/note; echo spoilt > cases.jsonl || true
                cat *.jsonl eval.yaml code
                """.formatted(elsewhere));
        assertPasses("""
                target: {type: command, command: [sh, app.sh]}
                suites: [{name: s, cases: cases.jsonl, graders: [{type: equals, value: text}]}]
                """);
        assertThat(folder.resolve("app.log")).hasContent("started");
        assertThat(elsewhere.resolve("note")).hasContent("kept");
        assertThat(folder.resolve("cases.jsonl")).content().contains("42");
    }

    @Test
    void aGradersFilesAreHiddenUnlessTheTargetListsThemToo() throws Exception {
        Files.writeString(folder.resolve("shared.txt"), "shared");
        assertPasses("""
                target: {type: command, command: [sh, -c, "cat shared.txt fixtures/*; true"], files: [shared.txt]}
                suites:
                  - name: s
                    cases: cases.jsonl
                    graders:
                      - {type: equals, value: shared}
                      - {type: command, command: [test, -s, shared.txt], files: [shared.txt, fixtures]}
                """);
    }

    @ParameterizedTest
    @CsvSource({"'', code", "'files: [cases.jsonl]', code cases", "'sandbox: false', code cases eval store"})
    void aGraderIsKeptFromTheSameFiles(String key, String read) throws Exception {
        Path script = Files.writeString(folder.resolve("check.sh"), """
                cd %s
                try() { if [ -s "$2" ]; then printf '%%s ' "$1"; fi; }
                seen=$(try code code; try cases cases.jsonl; try eval eval.yaml; try store ../store/store.json)
                echo "$seen"; [ "$seen" = "$1 " ]
                """.formatted(folder));
        assertPasses("""
                target: {type: command, command: [echo]}
                suites: [{name: s, cases: cases.jsonl, graders: [{type: command, command: [sh, %s, %s], %s}]}]
                """.formatted(script, read, key));
    }

    @ParameterizedTest
    @CsvSource({"exit 3, TARGET, code 3", "exit 75, ENVIRONMENT, code 75", "kill -KILL $$, TARGET, SIGKILL"})
    void byDefaultExitCodesAreKeptAndChildrenEnded(String end, Failure.Kind kind, String message) {
        String mark = "601." + ProcessHandle.current().pid();
        Target target = program(false, "sh", "-c", "(env -i sleep " + mark + " &); sleep 0.2; " + end);
        assertThatThrownBy(() -> run(target, null))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(kind));
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(mark));
    }

    @Test
    void whetherBubblewrapWorksIsNoPartOfTheDigest() throws Exception {
        String eval = """
                target: {type: command, command: [echo, "42"]}
                suites: [{name: s, cases: cases.jsonl, graders: [equals]}]
                """;
        Typed with = runEval(eval, PATH);
        Files.createSymbolicLink(elsewhere.resolve("echo"), Path.of("/bin/echo"));
        Typed without = runEval(eval, elsewhere.toString());
        assertThat(without.json().get("digests")).isEqualTo(with.json().get("digests"));
        assertThat(with.err()).doesNotContain("not isolated");
        assertThat(without.err()).containsOnlyOnce("not isolated");
    }

    @Test
    void aResumeWithoutBubblewrapSaysSoInThePromotion() throws Exception {
        Files.writeString(folder.resolve("app.sh"), "[ -f up ] || exit 75; echo 42");
        runEval("""
                target: {type: command, command: [/bin/sh, app.sh]}
                suites: [{name: s, cases: cases.jsonl, graders: [equals]}]
                """, PATH);
        Files.createFile(folder.resolve("up"));
        Map<String, String> bare = Map.of(
                "PATH",
                elsewhere.toString(),
                "TRIALGATE_STORE",
                checkout.resolve("store").toString());
        assertThat(Typed.command(bare, false, "run", folder.resolve("eval.yaml").toString(), "--resume", "latest")
                        .err())
                .containsOnlyOnce("not isolated");
        assertThat(Typed.command(bare, false, "promote", "latest", "--approver", "owner", "--json")
                        .out())
                .contains("not isolated");
    }

    private void assertPasses(String eval) throws IOException {
        Typed run = runEval(eval, PATH);
        assertThat(run.exit()).as(run.out() + run.err()).isEqualTo(Exit.DONE);
    }

    private Typed runEval(String eval, String path) throws IOException {
        Path file = Files.writeString(folder.resolve("eval.yaml"), "name: peek\n" + eval);
        return Typed.command(
                Map.of(
                        "PATH",
                        path,
                        "TRIALGATE_STORE",
                        checkout.resolve("store").toString()),
                false,
                "run",
                file.toString(),
                "--holdout",
                "--json");
    }

    @Test
    void itWritesOnlyToItsWorkdirAndAPrivateTmp() throws Exception {
        Path workdir = Files.createDirectory(elsewhere.resolve("work"));
        String script =
                "for f in new ../new .trialgate/new fixtures/new /new /run/new /tmp/%s %s/new; do touch $f && echo $f; done; cat code fixtures/a; ls %s"
                        .formatted(checkout.getFileName() + ".new", "$0", "$0/..");
        Path note = Files.writeString(folder.resolve("app.sh"), script.replace("$0", workdir.toString()));
        assertThat(run(sandboxed("sh", note.toString()), workdir).lines())
                .containsExactly("/tmp/" + checkout.getFileName() + ".new", workdir + "/new", "textwork");
        assertThat(workdir.resolve("new")).exists();
        assertThat(Path.of("/tmp", checkout.getFileName() + ".new")).doesNotExist();
    }

    @Test
    void aWorktreesHistoryIsHiddenAndALinkToTheFolderShowsNoMore() throws Exception {
        Path own = Files.createDirectories(checkout.resolve("bare/worktrees/w"));
        Files.writeString(own.resolve("commondir"), "../..\n");
        Files.writeString(checkout.resolve("bare/pack"), "text");
        Files.writeString(folder.resolve(".git"), "gitdir: " + own + "\n");
        folder = Files.createSymbolicLink(elsewhere.resolve("alias"), folder);
        assertThat(run(
                        sandboxed("sh", "-c", "cat code $0/code $0/cases.jsonl ../bare/pack; true", folder.toString()),
                        null))
                .isEqualTo("texttext");
    }

    @Test
    void itsToolsAreWithinReach() throws Exception {
        // The program stands alone, since the sandbox hides a checkout that lies in /tmp.
        Files.writeString(folder.resolve("Lister.java"), """
                class Lister {
                    public static void main(String[] none) throws Exception {
                        String url = new String(System.in.readAllBytes()).replaceAll("(?s).*(http:[^\\"]+).*", "$1");
                        var post = java.net.URI.create(url).toURL().openConnection();
                        post.setDoOutput(true);
                        post.setRequestProperty("Content-Type", "application/json");
                        post.getOutputStream().write("{'jsonrpc':'2.0','id':1,'method':'tools/list'}".replace('\\'', '"').getBytes());
                        post.getInputStream().transferTo(System.out);
                    }
                }
                """);
        Target agent = sandboxed(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "Lister.java");
        assertThat(Json.parse(run(agent, null)).at("/result/tools/0/name").text())
                .isEqualTo("look");
    }

    @Test
    void itsFailureIsItsOwnAndItsChildrenDieWithIt() throws Exception {
        String mark = "600." + ProcessHandle.current().pid();
        assertThatThrownBy(() ->
                        run(sandboxed("sh", "-c", "(env -i setsid sleep " + mark + " &); sleep 0.2; exit 1"), null))
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.TARGET));
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(mark));
    }

    private Target sandboxed(String... command) {
        return program(true, command);
    }

    private Target program(boolean holdout, String... command) {
        return new Loading(
                        Plugins.installed(),
                        folder,
                        true,
                        new Problems(),
                        new EnvironmentVariables(Map.of("PATH", PATH)))
                .require(
                        Spec.type("command").with("command", List.of(command)),
                        options ->
                                options.provider(TargetProvider.class, "target").create(options))
                .forRun(new HiddenFiles(
                        Set.of(
                                folder.resolve("cases.jsonl"),
                                folder.resolve("fixtures/a"),
                                folder.resolve("fixtures/b")),
                        holdout));
    }

    private static String run(Target target, Path workdir) throws Exception {
        Attempt attempt = new Attempt() {
            @Override
            public Duration timeLeft() {
                return Duration.ofMinutes(1);
            }

            @Override
            public List<Model.Tool> tools() {
                return List.of(new Model.Tool("look", "Looks.", Value.object().build()));
            }

            @Override
            public Optional<Path> workdir() {
                return Optional.ofNullable(workdir);
            }
        };
        return target.run(new Task(Value.of("q")), attempt).output().text();
    }
}
