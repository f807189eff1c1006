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

/** Types a page's commands into a shell. Each must exit 0, or as its comment says. */
@DisabledOnOs(OS.WINDOWS)
class GuideTest {
    private static final Pattern FENCE = Pattern.compile("(?ms)^```sh\n(.*?)^```");

    @TempDir
    Path folder;

    @Test
    void everyCommandEndsAsTheGuideSays() throws IOException, InterruptedException {
        assertThat(follow("guide.md", "release"))
                .contains("the critical failure of questions/mug", "NOT VERIFIED", "INTACT");
    }

    @Test
    void anIncidentBecomesARegressionCaseThatTheOldBuildFails() throws IOException, InterruptedException {
        String printed = follow("editing-cases.md", "incident");

        assertThat(printed.substring(printed.lastIndexOf("Decision: PASS")))
                .contains("questions/engraved", "Decision: FAIL");
        assertThat(Files.readString(folder.resolve("questions.csv")))
                .contains(
                        "[EMAIL_1]",
                        "trace 7c1e5a90",
                        "You can return it within 30 days.",
                        "moved from incidents: mended")
                .doesNotContain("buyer@example.com");
        assertThat(folder.resolve("eval.yaml")).hasSameBinaryContentAs(Path.of("../examples/incident/eval.yaml"));
    }

    private String follow(String page, String example) throws IOException, InterruptedException {
        try (Stream<Path> files = Files.list(Path.of("../examples", example))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        StringBuilder script = new StringBuilder("trialgate() { "
                + Typed.process().command().stream()
                        .map(word -> "'" + word + "'")
                        .collect(joining(" ")) + " \"$@\"; }\n");
        FENCE.matcher(Files.readString(Path.of("../docs", page)))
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
        return printed;
    }
}
