package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeOutputsTest {
    @Test
    void outputsAtTheLimitTakeTurnsInASmallHeap(@TempDir Path folder) throws Exception {
        String cases = IntStream.range(0, 10)
                .mapToObj(i -> "{input: q" + i + ", expected: a}")
                .collect(joining(", "));
        Files.writeString(folder.resolve("eval.yaml"), """
    name: large
    target: {type: command, command: [sh, -c, "yes | head -c 15000000"]}
    suites: [{name: s, graders: [equals], cases: [%s]}]
    """.formatted(cases));
        assertThat(typeIn(folder, 1, "run")).contains("0/10", "Decision: FAIL");
        assertThat(typeIn(folder, 1, "regrade", "latest")).contains("0/10", "Decision: FAIL");
        assertThat(typeIn(folder, 0, "report", "-o", "report.html")).contains("Wrote report.html");
    }

    private static String typeIn(Path folder, int exit, String... words) throws Exception {
        ProcessBuilder command = Typed.process(words).directory(folder.toFile()).redirectErrorStream(true);
        command.command().add(1, "-Xmx256m");
        command.environment().put("TRIALGATE_STORE", "store");
        Process process = command.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isEqualTo(exit);
        return printed;
    }
}
