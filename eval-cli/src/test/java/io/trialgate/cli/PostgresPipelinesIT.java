package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of the example pipelines, each job in a fresh checkout, over one PostgreSQL and a stand-in for the comments. */
class PostgresPipelinesIT {
    private static final Path EXAMPLE = Path.of("../examples/pipelines");

    @TempDir
    Path folder;

    private final List<String> comments = new CopyOnWriteArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private Path repository;
    private Path job;

    @ParameterizedTest
    @ValueSource(strings = {"github", "gitlab"})
    void aChangeGoesFromAPullRequestToADeployment(String system) throws Exception {
        HttpServer api = serveComments();
        try (PostgresServer server = new PostgresServer()) {
            setUp(
                    system,
                    server.store("team"),
                    "http://127.0.0.1:" + api.getAddress().getPort());
            assertThat(run(system, "main", "true")).as(this::log).isZero();

            assertThat(run(system, "pull-request", "sed -i s/invoice/bill/ app.py"))
                    .as(this::log)
                    .isOne();
            assertThat(comments).singleElement().asString().contains("FAIL", "invoice-copy");
            assertThat(job.resolve("reports/junit.xml")).content().contains("invoice-copy");
            assertThat(run(system, "pull-request", "echo '# tidied' >> app.py"))
                    .as(this::log)
                    .isZero();
            assertThat(comments).singleElement().asString().contains("PASS");
            assertThat(run(system, "pull-request", "echo : >> eval.yaml")).isEqualTo(2);
            assertThat(comments).singleElement().asString().contains("could not run");

            assertThat(run(system, "release", "sed -i s/0.7/0.1/ eval.yaml")).isEqualTo(2);
            assertThat(run(system, "release", "true")).as(this::log).isZero();
            String download = "cp -r " + job.resolve("reports") + " .";
            server.stop();
            assertThat(run(system, "deploy", download)).as(this::log).isZero();
            assertThat(log()).contains("VERIFIED", "release-owner");
            assertThat(run(system, "deploy", download + " && echo '# patched' >> app.py"))
                    .isOne();
        } finally {
            api.stop(0);
        }
    }

    /** Does once what the docs ask of a team. */
    private void setUp(String system, String store, String api) throws Exception {
        Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("trialgate");
        Files.writeString(
                launcher,
                "#!/bin/sh\nexec '" + String.join("' '", Typed.process().command()) + "' \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        variables.putAll(Map.of(
                "PATH",
                launcher.getParent() + ":" + System.getenv("PATH"),
                "TRIALGATE_STORE",
                store,
                "COMMENT_TOKEN",
                "token"));
        variables.putAll(
                system.equals("github")
                        ? Map.of(
                                "GITHUB_API_URL",
                                api,
                                "GITHUB_REPOSITORY",
                                "shop/router",
                                "PULL_REQUEST",
                                "7",
                                "GITHUB_ACTOR",
                                "release-owner")
                        : Map.of(
                                "GITLAB_CI",
                                "true",
                                "CI_API_V4_URL",
                                api,
                                "CI_PROJECT_ID",
                                "1",
                                "CI_MERGE_REQUEST_IID",
                                "7",
                                "GITLAB_USER_LOGIN",
                                "release-owner"));
        job = repository = Files.createDirectory(folder.resolve("repository"));
        assertThat(shell("cp " + EXAMPLE.toAbsolutePath() + "/* .\n" + """
    TRIALGATE_BRANCH=main trialgate run eval.yaml || [ $? = 3 ]
    trialgate show latest --manifest > manifest.json
    openssl genpkey -algorithm ed25519 -out ../receipt.pem
    openssl pkey -in ../receipt.pem -pubout -out receipt.pub""", Map.of()))
                .as(this::log)
                .isZero();
        Path key = folder.resolve("receipt.pem");
        variables.put("RECEIPT_KEY", system.equals("github") ? Files.readString(key) : key.toString());
    }

    /** Runs a job on a checkout that {@code change} has edited, and returns its exit code. */
    private int run(String system, String name, String change) throws Exception {
        job = Files.createTempDirectory(folder, name);
        assertThat(shell("cp " + repository + "/* . && " + change, Map.of())).isZero();
        Value file = EvalSchema.read(EXAMPLE.resolve(system + ".yml"));
        List<String> script = new ArrayList<>();
        List<String> always = new ArrayList<>();
        file.get(name).get("script").items().forEach(line -> script.add(line.text()));
        file.get(name).get("after_script").items().forEach(line -> always.add(line.text()));
        file.get("jobs").get(name).get("steps").items().stream()
                .filter(step ->
                        step.get("run").isText() && !step.get("name").text().startsWith("Install"))
                .forEach(step -> (step.get("if").isMissing() ? script : always)
                        .add(step.get("run").text()));
        assertThat(script).isNotEmpty();
        int exit = shell(String.join("\n", script), eventOf(system, name));
        assertThat(shell(String.join("\n", always), Map.of())).as(this::log).isZero();
        return exit;
    }

    private static Map<String, String> eventOf(String system, String job) {
        boolean github = system.equals("github");
        return switch (job) {
            case "main" -> github ? Map.of("GITHUB_REF", "refs/heads/main") : Map.of("CI_COMMIT_BRANCH", "main");
            case "pull-request" ->
                github
                        ? Map.of("GITHUB_HEAD_REF", "fix", "GITHUB_BASE_REF", "main")
                        : Map.of(
                                "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
                                "fix",
                                "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
                                "main");
            default -> github ? Map.of("GITHUB_REF", "refs/tags/v1") : Map.of("CI_COMMIT_TAG", "v1");
        };
    }

    private int shell(String script, Map<String, String> event) throws Exception {
        ProcessBuilder bash = new ProcessBuilder("bash", "-ec", script)
                .directory(job.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()));
        bash.environment().clear();
        bash.environment().putAll(variables);
        bash.environment().putAll(event);
        return bash.start().waitFor();
    }

    private Path logFile() {
        return folder.resolve(job.getFileName() + ".log");
    }

    private String log() {
        return Assertions.contentOf(logFile().toFile(), UTF_8);
    }

    /** Answers as both systems do. Somebody else's comment has the mark too, and is not to be edited. */
    private HttpServer serveComments() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().toString();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            Object reply = Map.of("id", 1);
            if (exchange.getRequestMethod().equals("POST")) {
                comments.add(body);
            } else if (path.matches(".*/(issues/comments|7/notes)/10")) {
                comments.set(0, body);
            } else if (path.contains("&page=")) {
                reply = path.endsWith("page=1")
                        ? List.of(comment(9, "someone", 2))
                        : path.endsWith("page=2") && !comments.isEmpty()
                                ? List.of(comment(10, "github-actions[bot]", 1))
                                : List.of();
            }
            byte[] json = Json.write(Value.from(reply)).getBytes(UTF_8);
            exchange.sendResponseHeaders(200, json.length);
            exchange.getResponseBody().write(json);
            exchange.close();
        });
        server.start();
        return server;
    }

    private static Map<String, Object> comment(int id, String login, int author) {
        return Map.of(
                "id", id, "body", "<!-- trialgate -->", "user", Map.of("login", login), "author", Map.of("id", author));
    }
}
