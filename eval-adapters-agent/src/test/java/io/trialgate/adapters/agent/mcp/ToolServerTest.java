package io.trialgate.adapters.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.adapters.agent.FakeAttempt;
import io.trialgate.domain.Response;
import io.trialgate.domain.Task;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Attempt;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.ports.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ToolServerTest {
    private static final String CALL = "{'id':1,'method':'tools/call','params':{'name':'echo','arguments':{'n':1.10}}}";
    private static final String HOST = "Host: localhost";
    private static final String CURRENT = HOST + "\r\nMCP-Protocol-Version: 2026-07-28";

    private final CountDownLatch called = new CountDownLatch(1);
    private final AtomicReference<String> outcome = new AtomicReference<>("under way");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id':1,'method':'initialize','params':{'protocolVersion':'2025-03-26'}} | 200 | 'protocolVersion':'2025-03-26'
            {'id':1,'method':'initialize','params':{'protocolVersion':'1999'}}       | 200 | 'protocolVersion':'2025-11-25'
            {'method':'notifications/initialized'}                     | 202 | Accepted
            {'id':'a','method':'ping'}                                 | 200 | {'jsonrpc':'2.0','id':'a','result':{}}
            {'id':1,'method':'tools/list'}                             | 200 | 'inputSchema':{'type':'object'}
            {'id':1,'method':'tools/call','params':{'name':'echo'}}    | 200 | 'text':'{}'}],'isError':false
            {'id':1,'method':'tools/call','params':{'name':'other'}}   | 200 | 'Error: no other'}],'isError':true
            {'id':1,'method':'tools/call'}                             | 200 | -32602
            {'id':1,'method':'prompts/list'}                           | 200 | -32601
            [{'id':7,'method':'ping'},{'method':'notifications/x'}]    | 200 | [{'jsonrpc':'2.0','id':7,'result':{}}]
            {'method':'tools/call','params':{'name':'echo'}}           | 400 | -32600
            []                                                         | 400 | -32600
            {'id':                                                     | 400 | -32700
            """)
    void answersWithNoSession(String request, int status, String part) throws Exception {
        assertThat(ask("POST", HOST, request)).startsWith("HTTP/1.1 " + status).contains(part.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            server/discover | Mcp-Method: server/discover                          | 200 | 'supportedVersions':['2026-07-28','2025-11-25'
            server/discover | Mcp-Method: server/discover                          | 200 | serverInfo':{'name':'trialgate'
            tools/list      | Mcp-Method: tools/list                               | 200 | 'ttlMs':0,'cacheScope':'private','tools':[{
            tools/call      | Mcp-Method: tools/call;Mcp-Name: echo                | 200 | 'isError':false,'resultType':'complete'
            tools/call      | mcp-method: tools/call;mcp-name: =?base64?ZWNobw==?= | 200 | 'isError':false
            tools/call      | Mcp-Method: tools/call;Mcp-Name: other               | 400 | -32020
            tools/call      | Mcp-Method: tools/call                               | 400 | -32020
            tools/call      | Mcp-Method: tools/list;Mcp-Name: echo                | 400 | -32020
            prompts/list    | Mcp-Method: prompts/list                             | 404 | -32601
            """)
    void answersTheVersionWithNoHandshake(String method, String headers, int status, String part) throws Exception {
        assertThat(ask("POST", CURRENT + "\r\n" + headers.replace(";", "\r\n"), request(method, "2026-07-28")))
                .startsWith("HTTP/1.1 " + status)
                .contains(part.replace('\'', '"'));
    }

    @Test
    void aCallThatIsTooLargeStillReachesThePermissions() throws Exception {
        FakeAttempt attempt = new FakeAttempt(null, (name, arguments) -> {
            outcome.set(name + ": " + Value.from(arguments).text());
            return ToolResult.error("refused");
        });
        String call = "{'id':1,'method':'tools/call','params':{'name':'wipe','arguments':{'a':'" + "x".repeat(9 << 20)
                + "'}}}";
        String reply = serve(attempt, access -> send(url(access), "POST", HOST, call));
        assertThat(reply).startsWith("HTTP/1.1 413");
        assertThat(outcome).hasValue("wipe: over 8 MB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'method':'tools/call','params':{'name':'wipe','arguments':{'a':NaN}}}",
                "{'method':'tools/call','params':{'name':'wipe'}}"
            })
    void soDoesAMalformedOne(String call) throws Exception {
        FakeAttempt attempt = new FakeAttempt(null, (name, arguments) -> {
            outcome.set(name);
            return ToolResult.error("refused");
        });

        String reply = serve(attempt, access -> send(url(access), "POST", HOST, call));

        assertThat(reply).startsWith("HTTP/1.1 400");
        assertThat(outcome).hasValue("wipe");
    }

    @Test
    void aRequestStatesOneKnownVersion() throws Exception {
        String list = "\r\nMcp-Method: tools/list";
        assertThat(ask(
                        "POST",
                        HOST + "\r\nMCP-Protocol-Version: 2031-01-01" + list,
                        request("tools/list", "2031-01-01")))
                .startsWith("HTTP/1.1 400")
                .contains("\"id\":1", "-32022", "\"supported\":[\"2026-07-28\"", "\"requested\":\"2031-01-01\"");
        assertThat(ask("POST", HOST + list, request("tools/list", "2026-07-28")))
                .contains("-32020");
        assertThat(ask("POST", CURRENT + list, request("tools/list", "2025-11-25")))
                .contains("-32020");
        assertThat(ask("POST", CURRENT, CALL)).startsWith("HTTP/1.1 400").contains("-32602");
        assertThat(ask("POST", CURRENT, "[" + CALL + "]")).contains("-32600");
        assertThat(ask("POST", CURRENT, "{'method':'notifications/x'}")).startsWith("HTTP/1.1 202");
    }

    @Test
    void refusesWhatIsNoCallOfThisAttempt() throws Exception {
        assertThat(ask("POST", HOST + "\r\nOrigin: http://localhost:3000", CALL))
                .contains("1.10");
        assertThat(ask("POST", HOST + "\r\nOrigin: http://localhost.example", CALL))
                .startsWith("HTTP/1.1 403");
        assertThat(ask("POST", "Host: other.example", CALL)).startsWith("HTTP/1.1 403");
        assertThat(ask("POST", HOST + "\r\nMCP-Protocol-Version: 1999", CALL)).startsWith("HTTP/1.1 400");
        assertThat(ask("GET", HOST, "")).startsWith("HTTP/1.1 405");
        assertThat(ask("POST", HOST, " ".repeat(9 << 20) + CALL)).startsWith("HTTP/1.1 413");
        String crossed = serve(
                FakeAttempt.echo(null),
                first -> serve(
                        FakeAttempt.echo(null),
                        second -> send(url(first).resolve(url(second).getPath()), "POST", HOST, CALL)));
        assertThat(crossed).startsWith("HTTP/1.1 404");
    }

    @Test
    void thePortClosesWithTheAttempt() throws Exception {
        URI url = serve(FakeAttempt.echo(null), ToolServerTest::url);
        assertThatThrownBy(() -> new Socket(url.getHost(), url.getPort()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void withNoToolsNothingIsServed() throws Exception {
        Value access = serve(() -> Duration.ZERO, given -> given);
        assertThat(access.fields()).isEmpty();
    }

    @Test
    void aCallThatWasNotWaitedForStillEnds() throws Exception {
        serve(slow(200), this::callAndLeave);
        assertThat(outcome).hasValue("done");
    }

    @Test
    void anInterruptEndsACallFirst() {
        assertThatThrownBy(() -> serve(slow(600_000), access -> {
                    callAndLeave(access);
                    throw new InterruptedException();
                }))
                .isInstanceOf(InterruptedException.class);
        assertThat(outcome).hasValue("interrupted");
    }

    @Test
    void aCallThatCrashesLeavesTheTrialUnresolved() {
        Attempt broken = new FakeAttempt(null, (name, arguments) -> {
            throw new IllegalStateException("broken");
        });
        assertThatThrownBy(() -> serve(broken, access -> send(url(access), "POST", HOST, CALL)))
                .isInstanceOfSatisfying(Failure.class, e -> assertThat(e.kind()).isEqualTo(Failure.Kind.ENVIRONMENT));
    }

    private Attempt slow(long millis) {
        return new FakeAttempt(null, (name, arguments) -> {
            called.countDown();
            try {
                Thread.sleep(millis);
                outcome.set("done");
            } catch (InterruptedException e) {
                outcome.set("interrupted");
            }
            return ToolResult.of("");
        });
    }

    private Value callAndLeave(Value access) throws InterruptedException {
        try (Socket unused = open(url(access), "POST", HOST, CALL)) {
            called.await();
            return access;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String request(String method, String version) {
        return """
                {'id':1,'method':'%s','params':{'name':'echo','_meta':{'io.modelcontextprotocol/protocolVersion':'%s',
                'io.modelcontextprotocol/clientCapabilities':{}}}}""".formatted(method, version);
    }

    private static String ask(String method, String headers, String body) throws Exception {
        return serve(FakeAttempt.echo(null), access -> send(url(access), method, headers, body));
    }

    private static URI url(Value access) {
        return URI.create(access.get(ToolServer.TOOLS_URL).text());
    }

    private static String send(URI url, String method, String headers, String body) {
        try (Socket socket = open(url, method, headers, body)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Socket open(URI url, String method, String headers, String body) throws IOException {
        Socket socket = new Socket(url.getHost(), url.getPort());
        String request = "%s %s HTTP/1.1\r\n%s\r\nContent-Length: %s\r\n\r\n%s"
                .formatted(method, url.getPath(), headers, body.length(), body.replace('\'', '"'));
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private interface Client<T> {
        T use(Value access) throws Failure, InterruptedException;
    }

    /** Runs a client as the one turn of a session. */
    private static <T> T serve(Attempt attempt, Client<T> client) throws Failure, InterruptedException {
        AtomicReference<T> result = new AtomicReference<>();
        Target.WithSessions target = same -> new ToolServer(attempt, turn -> {
            result.set(client.use(turn.access()));
            return Response.of("");
        });
        target.run(new Task(Value.of("q")), attempt);
        return result.get();
    }
}
