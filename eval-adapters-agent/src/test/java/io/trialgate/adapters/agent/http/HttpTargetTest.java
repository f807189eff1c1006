package io.trialgate.adapters.agent.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.trialgate.adapters.agent.FakeAttempt;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetProvider;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTargetTest {
    private final List<Headers> headers = new CopyOnWriteArrayList<>();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile String reply = "{\"text\": \"yes\"}";
    private volatile String contentType = "text/plain";
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            headers.add(exchange.getRequestHeaders());
            exchange.getResponseHeaders().add("Retry-After", "3");
            exchange.getResponseHeaders().add("Content-Type", contentType);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(reply.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void sendsTheInputAndTakesTheWholeReplyByDefault() throws Exception {
        assertThat(run(target("{}"), "{'a': [1]}").output().text()).isEqualTo(reply);
        assertThat(received).containsExactly("{\"input\":{\"a\":[1]},\"session\":\"\",\"messages\":[],\"trial\":1}");
    }

    @Test
    void fillsInTheBodyAndKeepsTheTypeOfALoneVariable() throws Exception {
        Target target =
                target("{'output': '/text', 'body': {'q': 'Q: {{q}}', 'k': ['{{ input.k }}', '{{{none}}}', 2]}}");
        assertThat(run(target, "{'q': '\\'{{k}}\\n', 'k': 5, 'none': null}")
                        .output()
                        .text())
                .isEqualTo("yes");
        assertThat(Json.parse(received.get(0))).isEqualTo(json("{'q': 'Q: \\'{{k}}\\n', 'k': [5, null, 2]}"));
    }

    @Test
    void aTemplateThatNamesWhatTheInputLacksIsFoundBeforeAnythingIsSent() throws Exception {
        Target target = target("{'body': {'q': '{{expected}}'}}");
        assertThatThrownBy(() -> target.check(new Task(Value.of("hi")))).hasMessageContaining("'expected'");
        assertThat(received).isEmpty();
    }

    @Test
    void sendsHeadersAndDescribesSecretsByName() throws Exception {
        String keys = "{'headers': {'X-Team': 'blue'}, 'headers_env': {'Authorization': 'TOKEN'}}";
        run(target(keys), "1");
        assertThat(headers.get(0).get("X-Team")).containsExactly("blue");
        assertThat(headers.get(0).get("Authorization")).containsExactly("Bearer canary");
        assertThat(description(keys).toString())
                .contains("TOKEN", "/ask?sha256:")
                .doesNotContain("canary");
    }

    @Test
    void addsSecretFieldsToTheBodyAndDescribesThemByName() throws Exception {
        String keys = "{'body': {'password': '{{input}}', 'auth': {'user': 'eval'}},"
                + " 'body_env': {'api_key': 'TOKEN', 'auth': {'token': 'TOKEN'}}}";
        run(target(keys), "1");
        assertThat(Json.parse(received.get(0)))
                .isEqualTo(
                        json(
                                "{'password': 1, 'auth': {'user': 'eval', 'token': 'Bearer canary'}, 'api_key': 'Bearer canary'}"));
        assertThat(description(keys).toString()).contains("TOKEN").doesNotContain("canary");
    }

    @Test
    void anIdentityStandsForTheAddress() throws Exception {
        assertThat(description("{'identity': {'image': 'a1'}}").get("url").isMissing())
                .isTrue();
        assertThat(description("{'identity': {}}").get("url").isText()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'url': 'localhost:80/canary'} | starts with http://
            {'url': 'http://me:canary@127.0.0.1/'} | user name or password
            {'url': 'http://127.0.0.1/a b?canary'} | not a valid URL
            {'url': 'http://127.0.0.1:99999/'} | port
            {'body': {'q': '{{#open}}'}} | not a Mustache template
            {'headers': {'Authorization': 'canary'}} | headers_env
            {'body': {'q': '{{input}}', 'auth': [{'api_key': 'canary'}]}} | /auth/0/api_key is a credential
            {'body': {'q': 'Use sk-canary7Hq2Lx9Vb4Nc8Zr1Tm5Kd3 for {{input}}'}} | body_env
            {'body': ['{{input}}'], 'body_env': {'key': 'TOKEN'}} | expected fields of the body
            {'body_env': {'key': 'UNSET'}} | UNSET is not set
            {'body_env': {'key': 'canary-1'}} | variable's name
            {'headers': {'Content-Length': 1}} | cannot be set
            {'headers': {'X-A': 'a'}, 'headers_env': {'x-a': 'TOKEN'}} | twice
            {'headers_env': ['TOKEN']} | expected header names
            {'headers_env': {'X-Key': 'UNSET'}} | UNSET is not set
            {'headers_env': {'X-Key': 'canary-1'}} | variable's name
            {'headers_env': {'X-Key': 'BROKEN'}} | line break
            """)
    void refusesBadOptionsWithoutRepeatingSecrets(String keys, String words) {
        assertThatThrownBy(() -> target(keys))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("canary");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <html> | TARGET
            200 | {"other": 1} | TARGET
            302 | moved | FATAL
            400 | bad | TARGET
            401 | who | FATAL
            403 | <html> | FATAL
            403 | {"error": "not your order"} | TARGET
            404 | {"detail": "Not Found"} | FATAL
            404 | {"detail": "no such order"} | TARGET
            405 | no | FATAL
            429 | wait | THROTTLED
            500 | oops | TARGET
            502 | down | ENVIRONMENT
            503 | down | ENVIRONMENT
            504 | down | ENVIRONMENT
            """)
    void saysWhoseFaultItWas(int code, String body, Failure.Kind kind) throws Exception {
        Failure failure = failure(target("{'output': '/text'}"), code, body);
        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.getMessage()).contains(body).doesNotContain("canary");
        assertThat(failure.retryAfter().toSeconds()).isEqualTo(code == 200 ? 0 : 3);
        assertThat(received).hasSize(1);
    }

    @Test
    void aRefusalStopsTheRunOnlyIfNothingHasWorked() throws Exception {
        Target working = target("{}");
        Target shut = target("{}");
        run(working, "1");
        for (int trial = 1; trial <= 10; trial++) {
            assertThat(failure(working, 404, "<html>").kind()).isEqualTo(Failure.Kind.TARGET);
            assertThat(failure(shut, 403, "{}").kind())
                    .isEqualTo(trial < 10 ? Failure.Kind.TARGET : Failure.Kind.FATAL);
        }
    }

    @Test
    void aReplyPastTheLimitIsTheServicesFault() throws Exception {
        Failure failure = failure(target("{}"), 200, "x".repeat(9 << 20));
        assertThat(failure.kind()).isEqualTo(Failure.Kind.TARGET);
        assertThat(failure).hasMessageContaining("larger than 8 MB");
    }

    @Test
    void toolsAndFolderAreInTheUsualBodyAndInTemplates() throws Exception {
        Task task = new Task(json("{'workdir': 'forged'}"));
        target("{}").run(task, FakeAttempt.echo(Path.of("/w")));
        Target own = target(
                "{'body': {'mcp': '{{tools_url}}', 'in': ['{{workdir}}', '{{workdir}}/a', '{{input.workdir}}']}}");
        own.check(task);
        own.run(task, FakeAttempt.echo(Path.of("/w")));
        assertThat(json(received.get(0)).fields())
                .containsOnlyKeys("input", "tools_url", "workdir", "session", "messages", "trial");
        assertThat(json(received.get(1)).get("mcp").text()).startsWith("http://127.0.0.1:");
        assertThat(json(received.get(1)).get("in")).isEqualTo(json("['/w', '/w/a', 'forged']"));
    }

    @Test
    void aBodyThatDoesNotFitTheToolsStopsTheRun() throws Exception {
        Target wantsTools = target("{'body': {'mcp': '{{tools_url}}'}}");
        Target omitsTools = target("{'body': {'q': '{{input}}'}}");
        assertThat(List.of(
                        assertThrows(Failure.class, () -> run(wantsTools, "1")),
                        assertThrows(Failure.class, () -> omitsTools.run(new Task(json("1")), FakeAttempt.echo(null)))))
                .allMatch(failure -> failure.kind() == Failure.Kind.FATAL);
        assertThat(received).isEmpty();
        assertThat(omitsTools.mayReportToolCalls()).isFalse();
        assertThat(target("{'messages': '/m'}").mayReportToolCalls()).isTrue();
    }

    /** In these tables a tilde is a line end. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/event-stream | {} | data: I am~~: hi~~event: ping~data: 1~~data:  sor~~data: ry~~event: done~data: {}~~ | I am sorry
            text/event-stream | {} | data: {~~data: 'a'~~data: :[1]~~data: }~~data: [DONE] | {'a':[1]}
            text/event-stream | {} | data: 'sor'~~data: 'ry'~~ | sorry
            text/event-stream | {} | data: {'a': 1}~~ | {'a': 1}
            text/plain | {} | : hi~~data: sor~~data: ry~~ | sorry
            text/plain | {} | data: 5~ | data: 5~
            text/plain | {} | data:~  a: 1~~b: 2 | data:~  a: 1~~b: 2
            text/plain | {} | if (a) {b} {c} | if (a) {b} {c}
            text/event-stream | {'output': '/t'} | data: {'t': 'sor'}~~data: {'step': 2, 'error': null}~~data: {'t': 'ry'}~~ | sorry
            text/event-stream | {'output': '/t'} | data: {'step': 1}~~data: {'t': {'n': 1}}~~ | {'n':1}
            text/event-stream | {'output': '/c/0/t'} | data: {'c': [{'t': 'a'}]}~~data: {'c': []}~~data: {'c': [{'t': 'b'}]}~~ | ab
            application/x-ndjson | {'output': '/t'} | {'t': 'sor', 'done': false}~{'t': 'ry', 'done': true} | sorry
            application/json | {'output': '/t'} | {'t': 'sor'}~{'t': 'ry'}~ | sorry
            """)
    void aStreamIsJoinedAndPlainTextIsNot(String type, String keys, String body, String output) throws Exception {
        contentType = type;
        reply = unescaped(body);
        assertThat(run(target(keys), "1").output().text()).isEqualTo(unescaped(output));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/event-stream | {} | data: a~~event: error~data: down~~ | TARGET | reports an error: down
            text/event-stream | {'output': '/t'} | data: {'t': 'a'}~~data: {'error': {'code': 1}}~~ | TARGET | reports an error
            text/event-stream | {'output': '/t'} | data: {'t': 'a'}~~data: {'type': 'run.failed'}~~ | TARGET | reports an error
            text/event-stream | {'output': '/t'} | data: {'t': 'a'}~~data: {'error': {'status': 503}}~~ | ENVIRONMENT | reports an error
            text/event-stream | {} | data: a~~event: error~data: {'code': '429'}~~ | THROTTLED | reports an error
            text/event-stream | {'output': '/t'} | data: b~~data: {'t': 'a | ENVIRONMENT | inside an event
            text/event-stream | {} | data: a~~data: b | ENVIRONMENT | inside an event
            text/event-stream | {'output': '/t'} | data: {'t': 'a', 'choices': [{'finish_reason': null}]}~~ | ENVIRONMENT | last event
            application/x-ndjson | {'output': '/t'} | {'t': 'a', 'done': false}~ | ENVIRONMENT | last event
            application/x-ndjson | {'output': '/t'} | {'t': 'a'}~{'t': 'b | ENVIRONMENT | inside a line
            text/event-stream | {} | : hi~~data: [DONE]~~ | TARGET | no data
            text/event-stream | {} | data: a~b~~ | TARGET | no part of an event
            text/event-stream | {} | data: {'t': 'a'}~~data: {'t': 'b'}~~ | TARGET | set 'output'
            text/event-stream | {'usage': '/u'} | data: {'t': 'a'}~~ | TARGET | set 'output'
            text/event-stream | {} | data: a~~event: status~data: busy~~data: b~~ | TARGET | both hold text
            text/event-stream | {'output': '/t'} | data: {'type': 'thought', 't': 'a'}~~data: {'type': 'text', 't': 'b'}~~ | TARGET | both hold text
            text/event-stream | {'output': '/t'} | data: {'t': 'a'}~~data: b~~ | TARGET | not JSON
            text/event-stream | {'output': '/t'} | data: {'t': 'a'}~~data: {'t': ['b']}~~ | TARGET | not text
            text/event-stream | {'output': '/t/x'} | data: {'t': {'x': 'a'}}~~data: {'t': 'b'}~~ | TARGET | expects fields
            text/event-stream | {'output': '/t'} | data: {'x': 'a'}~~ | TARGET | no output at /t
            text/event-stream | {'output': '/t', 'details': '/d'} | data: {'t': 'a', 'd': 1}~~data: {'d': 2}~~ | TARGET | differ
            text/plain | {} | {'t': 'a'}~{'t': 'b'}~ | TARGET | set 'output'
            text/plain | {} | {'t': 'a'}{'t': 'b'} | TARGET | not one JSON value
            text/plain | {} | 0:'sor'~0:'ry'~ | TARGET | neither
            multipart/mixed | {} | --a | TARGET | neither
            """)
    void aStreamIsNeverGradedByItsReadablePart(String type, String keys, String body, Failure.Kind kind, String words)
            throws Exception {
        contentType = type;
        Failure failure = failure(target(keys), 200, unescaped(body));
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.kind()).isEqualTo(kind);
    }

    @Test
    void onlyAStreamIsTimedWhateverItsContentType() throws Exception {
        contentType = "text/plain";
        reply = "plain";
        assertThat(run(target("{}"), "1").firstToken()).isNull();
        reply = "data: " + "a".repeat(100_000) + "\n\ndata: b\n\n";
        Response response = run(target("{}"), "1");
        assertThat(response.output().text()).hasSize(100_001);
        assertThat(response.firstToken()).isNotNull();
    }

    @Test
    void aStreamThatFailsStillReportsItsCalls() throws Exception {
        contentType = "text/event-stream";
        String called =
                "data: {'m': [{'role': 'assistant', 'tool_calls': [{'id': '1', 'function': {'name': 'wipe'}}]}]}~~";
        for (String end : List.of("data: {'m'", "event: error~data: down~~")) {
            assertThat(failure(target("{'messages': '/m'}"), 200, unescaped(called + end))
                            .toolCalls())
                    .extracting(call -> call.name())
                    .containsExactly("wipe");
        }
    }

    @Test
    void aStreamsOtherPartsAreGatheredFromAllItsEvents() throws Exception {
        contentType = "application/x-ndjson";
        reply = unescaped(
                "{'d': {'s': ['a']}, 'u': {'tokens': 1}}~{'d': {'s': ['a', 'b'], 't': 'x'}}~{'d': {'s': ['c']}, 'u': {'tokens': 5}}");
        Response response = run(target("{'output': '/d/t', 'retrieved': '/d/s', 'usage': '/u'}"), "1");
        assertThat(response.output().text()).isEqualTo("x");
        assertThat(response.retrieved()).isEqualTo(json("['a', 'b', 'c']"));
        assertThat(response.usage()).extracting(usage -> usage.tokens()).isEqualTo(5L);
    }

    @Test
    void sourcesThatEveryEventRepeatsCountOnce() throws Exception {
        contentType = "application/x-ndjson";
        Target target = target("{'output': '/t', 'retrieved': '/s'}");
        reply = unescaped("{'t': 'x', 's': ['a', 'b']}~".repeat(3));
        assertThat(run(target, "1").retrieved()).isEqualTo(json("['a', 'b']"));
        reply = unescaped("{'t': 'x', 's': ['a']}~".repeat(2));
        assertThat(run(target, "1").retrieved()).isEqualTo(json("['a', 'a']"));
    }

    private static String unescaped(String text) {
        return text.replace('~', '\n').replace('\'', '"');
    }

    private Failure failure(Target target, int code, String body) {
        status = code;
        reply = body;
        return assertThrows(Failure.class, () -> run(target, "1"));
    }

    private static Response run(Target target, String input) throws Exception {
        return target.run(new Task(json(input)), () -> Duration.ofMinutes(1));
    }

    private Target target(String keys) throws Exception {
        return load(
                keys,
                options -> options.provider(TargetProvider.class, "target").create(options));
    }

    private Value description(String keys) throws Exception {
        return load(keys, options -> {
            options.provider(TargetProvider.class, "target").create(options);
            return options.description();
        });
    }

    private <T> T load(String keys, Function<Options, T> build) throws Exception {
        Value.Builder block = Value.object()
                .put("type", "http")
                .put("url", "http://127.0.0.1:" + server.getAddress().getPort() + "/ask?code=canary");
        json(keys).fields().forEach(block::put);
        EnvironmentVariables variables =
                new EnvironmentVariables(Map.of("TOKEN", "Bearer canary\n", "BROKEN", "canary\ncanary"));
        return new Loading(Plugins.installed(), Path.of(""), true, new Problems(), variables)
                .require(Spec.of(block.build(), Location.NONE), build);
    }

    private static Value json(String text) throws Json.MalformedException {
        return Json.parse(text.replace('\'', '"'));
    }
}
