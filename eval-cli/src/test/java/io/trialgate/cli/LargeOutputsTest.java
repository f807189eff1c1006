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
        ProcessBuilder command = Typed.process("run", "--store", "store")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        command.command().add(1, "-Xmx256m");

        Process run = command.start();

        assertThat(new String(run.getInputStream().readAllBytes(), UTF_8))
                .contains("0/10", "Decision: FAIL")
                .doesNotContain("error");
        assertThat(run.waitFor()).isOne();
    }
}
