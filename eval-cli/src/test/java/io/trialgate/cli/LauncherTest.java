package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher script, in a distribution whose jar refers to the classes under test. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class LauncherTest {
    @TempDir
    Path folder;

    @BeforeEach
    void install() throws IOException {
        Path lib = Files.createDirectory(folder.resolve("lib"));
        Files.copy(
                Path.of("../trialgate"),
                Files.createDirectory(folder.resolve("bin")).resolve("trialgate"));
        Files.copy(Path.of("src/launcher/jvm.options"), lib.resolve("jvm.options"));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", Main.class.getName());
        manifest.getMainAttributes()
                .putValue(
                        "Class-Path",
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(lib.resolve("trialgate.jar")), manifest).close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xmx1k", "-Xmxlots", "-javaagent:missing.jar", "-XX:MaxMetaspaceSize=1m", "-version"})
    void aJvmThatRunsNoCommandIsNeitherAPassNorAFailure(String options) throws Exception {
        assertThat(start(options, "--version").waitFor()).isEqualTo(4);
        assertThat(folder.resolve("err")).content().contains("error: ");
        assertThat(folder.resolve("out")).isEmptyFile();
    }

    @Test
    void standardInputArrivesAndTheCommandsOwnCodeComesBack() throws Exception {
        Files.writeString(folder.resolve("cases.jsonl"), "{\"input\": \"q\", \"expected\": \"a\", \"output\": \"b\"}");
        Process process = start("", "run", "/dev/stdin");
        try (Writer in = process.outputWriter()) {
            in.write("{name: piped, target: {type: recorded}, suites: [{name: s, cases: '%s', graders: [equals]}]}"
                    .formatted(folder.resolve("cases.jsonl")));
        }
        assertThat(process.waitFor())
                .as(Files.readString(folder.resolve("err")))
                .isEqualTo(1);
        assertThat(start("", "--version").waitFor()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "HUP"})
    void aSignalIsPassedOnAndTheResultsAreWaitedFor(String signal) throws Exception {
        try (LoopbackModel model = silentModel()) {
            Process script = startRun(model);
            new ProcessBuilder("sh", "-c", "kill -" + signal + " " + script.pid())
                    .start()
                    .waitFor();
            assertThat(script.waitFor()).isEqualTo(4);
            assertThat(folder.resolve("out")).content().contains("1 not_run");
            assertThat(folder.resolve("err"))
                    .content()
                    .contains("it was interrupted")
                    .doesNotContain("Java could not");
        }
    }

    @Test
    void aCrashIsNoVerdict() throws Exception {
        try (LoopbackModel model = silentModel()) {
            Process script = startRun(model);
            script.children().forEach(ProcessHandle::destroyForcibly);
            assertThat(script.waitFor()).isEqualTo(4);
        }
    }

    @Test
    void killingTheScriptEndsTheJvm() throws Exception {
        try (LoopbackModel model = silentModel()) {
            Process script = startRun(model);
            ProcessHandle jvm = script.children().findFirst().orElseThrow();
            script.destroyForcibly();
            // A zombie that nobody reaps counts as alive, and has no command.
            while (jvm.info().command().isPresent()) {
                Thread.sleep(10);
            }
            assertThat(folder.resolve("out")).isEmptyFile();
        }
    }

    private static LoopbackModel silentModel() throws IOException {
        return new LoopbackModel(question -> {
            Thread.sleep(Long.MAX_VALUE);
            return LoopbackModel.Answer.saying("yes");
        });
    }

    private Process startRun(LoopbackModel model) throws IOException, InterruptedException {
        Process script = start("", "run", model.writeEval(folder, 1, 1, 0).toString());
        while (model.requests.get() == 0 && script.isAlive()) {
            Thread.sleep(10);
        }
        return script;
    }

    private Process start(String options, String... arguments) throws IOException {
        ProcessBuilder process = new ProcessBuilder(
                        Stream.concat(Stream.of("sh", "bin/trialgate"), Stream.of(arguments))
                                .toList())
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        process.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1 " + options,
                        "TRIALGATE_CACHE",
                        "off"));
        return process.start();
    }
}
