package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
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

    private static final Pattern CASES = Pattern.compile("(?ms)^```csv\n(.*?)^```");

    private final Map<String, String> variables = new HashMap<>();

    @TempDir
    Path folder;

    @Test
    void aFirstEvalFailsOnWhatThePromptLeftOut() throws IOException, InterruptedException {
        HttpServer model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/", GuideTest::repeatTheSystemMessage);
        model.start();
        variables.put(
                "OPENAI_BASE_URL", "http://127.0.0.1:" + model.getAddress().getPort() + "/v1");
        variables.put("OPENAI_API_KEY", "made-up");
        try {
            assertThat(follow("tutorials/first-eval.md"))
                    .containsSubsequence("Decision: PASS", "Decision: FAIL", "50 euros", "No clear leader");
        } finally {
            model.stop(0);
        }
    }

    @Test
    void theAgentWithTheBetterAverageFails() throws IOException, InterruptedException {
        copy("support-agent");

        assertThat(follow("tutorials/agent.md"))
                .containsSubsequence("6/8", "7/8", "refund(order=101) ran twice", "Check: PASS");
    }

    @Test
    void aReleaseIsRevokedAndMended() throws IOException, InterruptedException {
        copy("release");

        assertThat(follow("tutorials/release.md"))
                .contains("the critical failure of questions/mug", "NOT VERIFIED", "INTACT");
    }

    @Test
    void anIncidentBecomesARegressionCaseThatTheOldBuildFails() throws IOException, InterruptedException {
        copy("incident");

        String printed = follow("how-to/traces.md");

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

    private static void repeatTheSystemMessage(HttpExchange exchange) throws IOException {
        try (exchange) {
            Value system = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                    .at("/messages/0/content");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("""
                    {"choices": [{"message": {"role": "assistant", "content": %s}, "finish_reason": "stop"}]}""".formatted(Json.write(system)).getBytes(UTF_8));
        } catch (Json.MalformedException e) {
            throw new IOException(e);
        }
    }

    private void copy(String example) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../examples", example))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    private String follow(String page) throws IOException, InterruptedException {
        String text = Files.readString(Path.of("../docs", page));
        Matcher cases = CASES.matcher(text);
        if (cases.find()) {
            Files.writeString(folder.resolve("cases.csv"), cases.group(1));
        }
        StringBuilder script = new StringBuilder("trialgate() { "
                + Typed.process().command().stream()
                        .map(word -> "'" + word + "'")
                        .collect(joining(" ")) + " \"$@\"; }\n");
        FENCE.matcher(text)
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
        shell.environment().putAll(variables);
        Process process = shell.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed;
    }
}
