package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command where things are not as on a developer's machine. */
class SurroundingsTest {
    private static final String EXAMPLE = "../examples/recorded/eval.yaml";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "ar-EG", "de-DE"})
    void theLocaleChangesNothingThatIsPrinted(String tag) {
        type("run", EXAMPLE);
        List<Typed> expected = readings();
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(readings()).isEqualTo(expected);
            assertThat(type("run", EXAMPLE, "--baseline", "latest").exit()).isZero();
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aClosedPipeLeavesTheExitCodeToTheDecision() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            int exit = Main.run(
                    new Terminal(out, err, false, false),
                    Map.of("TRIALGATE_STORE", folder.toString()),
                    "run",
                    EXAMPLE,
                    "--set",
                    "gate.0.min=0.95");
            assertThat(exit).isEqualTo(Exit.NO);
        }
        assertThat(err.toByteArray()).isEmpty();
    }

    @Test
    void commandsThatNeedNoStoreOpenNone() {
        Map<String, String> broken = Map.of("TRIALGATE_STORE", "unknown://store");

        assertThat(Typed.command(broken, false, "list").exit()).isEqualTo(Exit.REFUSED);
        assertThat(Typed.command(broken, false, "schema").exit()).isZero();
        assertThat(Typed.command(broken, false, "completion").exit()).isZero();
        assertThat(Typed.command(broken, false, "init", folder.toString()).exit())
                .isZero();
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aPrivateFileStaysPrivateWhenItIsReplaced() throws IOException {
        Path report = Files.writeString(folder.resolve("report.md"), "old");
        Files.setPosixFilePermissions(report, PosixFilePermissions.fromString("rw-------"));
        type("run", EXAMPLE);

        type("report", "-o", report.toString());

        assertThat(report).content(UTF_8).contains("PASS");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(report)))
                .isEqualTo("rw-------");
    }

    @Test
    void aTemporaryFolderThatCannotBeWrittenIsNoMistakeInTheEval() throws Exception {
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: demo
                target: {type: command, command: [echo, hi]}
                environment: {type: sqlite}
                suites: [{name: s, graders: [equals], cases: [{input: a, expected: hi}]}]
                """);
        ProcessBuilder command = Typed.process(
                "run", eval.toString(), "--store", folder.resolve("store").toString());
        command.command().add(1, "-Djava.io.tmpdir=" + folder.resolve("missing"));

        Process process = command.redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("cannot write to the temporary folder");
        assertThat(process.waitFor()).isEqualTo(Exit.UNFINISHED);
    }

    private List<Typed> readings() {
        return List.of(
                type("show"),
                type("show", "--json"),
                type("list", "--decision", "PASS"),
                type("trials", "--status", "FAILING"),
                type("report", "--format", "html"),
                type("report", "--format", "junit"),
                type("report", "--format", "csv"),
                type("report"),
                type("audit"));
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("the store"), false, arguments);
    }
}
