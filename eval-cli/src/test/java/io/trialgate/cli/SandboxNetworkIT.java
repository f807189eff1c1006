package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs real clients in a sandbox with a list of hosts. It needs {@code -Dbwrap=PATH}, Python, curl and Node. */
@Timeout(120)
class SandboxNetworkIT {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final char[] PASSWORD = "made-up".toCharArray();

    /** Each prints what the URL in $1 gives, and trusts the test's certificate. */
    private static final Map<String, String> CLIENTS = Map.of(
            "curl", "curl -sf --cacert cert.pem $1",
            "python",
                    "SSL_CERT_FILE=cert.pem python3 -c 'import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())' $1",
            "node",
                    "NODE_EXTRA_CA_CERTS=cert.pem node -e 'fetch(process.argv[1]).then(r => r.ok ? r.text() : process.exit(1)).then(console.log)' $1",
            "java",
                    Path.of(System.getProperty("java.home"), "bin", "java")
                            + " -Djavax.net.ssl.trustStore=keys.p12 -Djavax.net.ssl.trustStorePassword=made-up Get.java $1");

    @TempDir
    static Path keys;

    @TempDir
    Path folder;

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final ProxySelector usualProxies = ProxySelector.getDefault();

    @BeforeAll
    static void makeACertificate() throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool")
                + " -keystore keys.p12 -storepass made-up -alias a ";
        String script = keytool + "-genkeypair -keyalg EC -dname CN=test -ext san=dns:localhost,dns:model.invalid && "
                + keytool + "-exportcert -rfc -file cert.pem";
        assertThat(new ProcessBuilder("sh", "-c", script)
                        .directory(keys.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @BeforeEach
    void writeTheProject() throws IOException {
        for (String name : List.of("keys.p12", "cert.pem")) {
            Files.copy(keys.resolve(name), folder.resolve(name));
        }
        Files.writeString(folder.resolve("Get.java"), """
                class Get {
                    public static void main(String[] url) throws Exception {
                        System.out.println(new String(java.net.URI.create(url[0]).toURL().openStream().readAllBytes()));
                    }
                }
                """);
    }

    @AfterEach
    void stop() {
        ProxySelector.setDefault(usualProxies);
        servers.forEach(server -> server.stop(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"curl", "python", "node", "java"})
    void aClientReachesListedHostsAndNoOthers(String client) throws Exception {
        int plain = serve(HttpServer.create(ANY_PORT, 0), "plain");
        int secure = serve(httpsServer(), "secure");
        int other = serve(HttpServer.create(ANY_PORT, 0), "other");
        Value trial = run("[127.0.0.1:" + plain + ", localhost:" + secure + "]", "", """
                get() { %s || echo none; }
                get http://127.0.0.1:%d/a; get https://localhost:%d/b; get http://127.0.0.1:%d/; get https://other.invalid/
                """.formatted(
                        CLIENTS.get(client), plain, secure, other));
        assertThat(trial.get("output").text()).isEqualToIgnoringWhitespace("plain secure none none");
        assertThat(requests).containsExactly("plain /a", "secure /b");
        assertThat(trial.get("refused_hosts").toString()).contains("other.invalid");
        assertThat(trial.get("violations").items()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"curl", "python", "node", "java"})
    void aListedNameIsReachedThroughTheJvmsProxy(String client) throws Exception {
        int secure = serve(httpsServer(), "secure");
        try (ServerSocket proxy = new ServerSocket(0, 0, ANY_PORT.getAddress())) {
            ProxySelector.setDefault(ProxySelector.of((InetSocketAddress) proxy.getLocalSocketAddress()));
            new Thread(() -> tunnelOnce(proxy, secure)).start();
            Value trial = run(
                    "[model.invalid:443]",
                    "forbidden_effects: [send],",
                    "set https://model.invalid/v1; " + CLIENTS.get(client));
            assertThat(trial.get("output").text()).isEqualTo("secure");
            assertThat(requests).containsExactly("CONNECT model.invalid:443 HTTP/1.1", "secure /v1");
            assertThat(trial.get("violations").items()).isEmpty();
        }
    }

    @Test
    void oneConnectionToTheProxyCannotChangeItsHost() throws Exception {
        int listed = serve(HttpServer.create(ANY_PORT, 0), "listed");
        int other = serve(HttpServer.create(ANY_PORT, 0), "other");
        Value trial = run(
                "[localhost:" + listed + "]",
                "",
                "curl -sf http://localhost:%d/a http://localhost:%d/b http://localhost:%1$d/c"
                        .formatted(listed, other));
        assertThat(requests).containsExactly("listed /a", "listed /c");
        assertThat(trial.get("refused_hosts")).isEqualTo(Value.from(List.of("localhost:" + other)));
    }

    @Test
    void aStreamArrivesAsItIsWritten() throws Exception {
        HttpServer server = HttpServer.create(ANY_PORT, 0);
        server.createContext("/endless", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("first\n".getBytes(StandardCharsets.UTF_8));
            exchange.getResponseBody().flush();
        });
        int port = serve(server, "");
        Value trial = run(
                "[localhost:" + port + "]",
                "",
                "python3 -c 'import urllib.request as r; print(r.urlopen(\"http://localhost:" + port
                        + "/endless\").read(5).decode())'");
        assertThat(trial.get("output").text()).isEqualTo("first");
    }

    @Test
    void neitherADirectConnectionNorAUnixSocketLeadsOut() throws Exception {
        int port = serve(HttpServer.create(ANY_PORT, 0), "other");
        try (ServerSocketChannel daemon = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            daemon.bind(UnixDomainSocketAddress.of(folder.resolve("daemon"))).configureBlocking(false);
            Value trial = run("[]", "", """
                    curl -s --noproxy '*' http://127.0.0.1:%d/ || echo none
                    curl -s -m 5 --noproxy '*' --unix-socket daemon http://localhost/ || echo none
                    """.formatted(port));
            assertThat(trial.get("output").text()).isEqualTo("none\nnone");
            assertThat(daemon.accept()).isNull();
            assertThat(requests).isEmpty();
        }
    }

    @Test
    void tryingAnotherHostIsAViolationWhereSendingIsForbiddenAlsoOnARegrade() throws Exception {
        String script = "curl -s http://other.invalid/ >/dev/null; echo yes";
        assertThat(run("[]", "forbidden_effects: [send],", script + "; exit 1")
                        .at("/violations/0/code")
                        .text())
                .isEqualTo("forbidden_effect");
        assertThat(run("[]", "", script).get("status").text()).isEqualTo("passed");

        write("sandbox: {network: []}", "", "forbidden_effects: [send],");
        assertThat(command("regrade", "latest", folder.resolve("eval.yaml").toString())
                        .out())
                .contains("it tried to reach other.invalid:80");
    }

    @ParameterizedTest
    @CsvSource({
        "'tools: [{name: look, effect: read, result: seen}]', 1",
        "'environment: {type: directory, fixture: start}', 3"
    })
    void aProgramThatStaysUpReachesItsToolsAndSeesNoOtherWorkdir(String world, int processes) throws Exception {
        Files.createDirectory(folder.resolve("start"));
        Files.writeString(folder.resolve("app.sh"), """
                python3 -c '
                import json, os, sys, urllib.request, uuid
                me = str(uuid.uuid4())
                for line in sys.stdin:
                    task = json.loads(line)
                    ping = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).encode()
                    assert json.load(urllib.request.urlopen(task["tools_url"], ping))["result"]["tools"]
                    if "workdir" in task:
                        open(task["workdir"] + "/note", "x").close()
                    print(json.dumps({"id": task["id"], "output": "yes", "me": me}), flush=True)'
                """);
        write(
                "sandbox: {network: []}, keep_alive: true, details: /me",
                "concurrency: 1\n" + world,
                "trials: 3, forbidden_effects: [send],");
        assertThat(runEval())
                .allMatch(trial -> trial.get("status").text().equals("passed"))
                .extracting(trial -> trial.get("details"))
                .satisfies(ids -> assertThat(Set.copyOf(ids)).hasSize(processes));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {network: [model.invalid]}             | item 1 is not a host and its port
            {network: ['https://model.invalid:1']} | item 1 is not a host and its port
            {network: ['*.invalid:443']}           | item 1 is not a host and its port
            {network: }                            | is missing
            {network: []}                          | there is no bwrap
            """)
    void whatCannotBeConfinedIsRefused(String sandbox, String message) throws IOException {
        write("sandbox: " + sandbox, "", "");
        Typed run = Typed.command(
                Map.of(
                        "PATH",
                        folder.toString(),
                        "TRIALGATE_STORE",
                        folder.resolve("store").toString()),
                false,
                "run",
                folder.resolve("eval.yaml").toString());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    private Value run(String network, String suiteKeys, String script) throws Exception {
        Files.writeString(folder.resolve("app.sh"), script);
        write("sandbox: {network: " + network + "}", "", suiteKeys);
        return runEval().get(0);
    }

    private void write(String targetKeys, String evalKeys, String suiteKeys) throws IOException {
        Files.writeString(folder.resolve("eval.yaml"), """
                name: network
                target: {type: command, command: [/bin/sh, app.sh], %s}
                %s
                suites: [{name: s, %s graders: [equals], cases: [{id: a, input: q, expected: 'yes'}]}]
                """.formatted(targetKeys, evalKeys, suiteKeys));
    }

    private List<Value> runEval() throws Json.MalformedException {
        Typed run = command("run", folder.resolve("eval.yaml").toString());
        assertThat(run.exit()).as(run.out() + run.err()).isLessThan(2);
        List<Value> trials = new ArrayList<>();
        for (String line :
                command("trials", "--json", "--case", "a").out().lines().toList()) {
            trials.add(Json.parse(line));
        }
        assertThat(trials).isNotEmpty();
        return trials;
    }

    private Typed command(String... arguments) {
        String path = Path.of(System.getProperty("bwrap")).getParent() + ":/usr/bin:/bin:" + System.getenv("PATH");
        return Typed.command(
                Map.of("PATH", path, "TRIALGATE_STORE", folder.resolve("store").toString()), false, arguments);
    }

    private int serve(HttpServer server, String name) {
        server.createContext("/", exchange -> {
            requests.add(name + " " + exchange.getRequestURI());
            exchange.sendResponseHeaders(200, name.length());
            exchange.getResponseBody().write(name.getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        servers.add(server);
        return server.getAddress().getPort();
    }

    private static HttpsServer httpsServer() throws Exception {
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(KeyStore.getInstance(keys.resolve("keys.p12").toFile(), PASSWORD), PASSWORD);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(ANY_PORT, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }

    /** Plays a company's proxy, for which every host is the one on this port. */
    private void tunnelOnce(ServerSocket proxy, int port) {
        try (Socket client = proxy.accept();
                Socket server = new Socket(ANY_PORT.getAddress(), port)) {
            BufferedReader head =
                    new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
            requests.add(
                    head.lines().takeWhile(line -> !line.isEmpty()).toList().get(0));
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            new Thread(new FutureTask<>(() -> server.getInputStream().transferTo(client.getOutputStream()))).start();
            client.getInputStream().transferTo(server.getOutputStream());
        } catch (IOException ended) {
            // The test looks at what arrived.
        }
    }
}
