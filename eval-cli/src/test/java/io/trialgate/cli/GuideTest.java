package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Types the guide's commands into a shell. Each must exit 0, or as its comment says. */
@DisabledOnOs(OS.WINDOWS)
class GuideTest {
    private static final Pattern FENCE = Pattern.compile("(?ms)^```sh\n(.*?)^```");

    @TempDir
    Path folder;

    @Test
    void everyCommandEndsAsTheGuideSays() throws IOException, InterruptedException {
        try (Stream<Path> files = Files.list(Path.of("../examples/release"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        StringBuilder script = new StringBuilder("trialgate() { "
                + Typed.process().command().stream()
                        .map(word -> "'" + word + "'")
                        .collect(joining(" ")) + " \"$@\"; }\n");
        FENCE.matcher(Files.readString(Path.of("../docs/guide.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .forEach(line -> script.append(line)
                        .append("\n[ $? = ")
                        .append(line.contains("# exit ") ? line.substring(line.length() - 1) : "0")
                        .append(" ] || exit 9\n"));
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment().remove("TRIALGATE_STORE");
        Process process = shell.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        assertThat(printed).contains("the critical failure of questions/mug", "NOT VERIFIED", "INTACT");
    }
}
