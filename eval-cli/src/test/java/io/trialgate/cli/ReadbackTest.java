package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A service that states its own build, and a model whose key is not at hand. */
class ReadbackTest {
    @TempDir
    Path folder;

    private final List<HttpServer> servers = new ArrayList<>();
    private final AtomicInteger asked = new AtomicInteger();

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void stagingVouchesForProductionWhileBothStateOneBuild() throws IOException {
        AtomicReference<String> production = new AtomicReference<>("v1");
        String there = "target.url=" + serve(production::get, () -> {});
        String eval = eval(serve(() -> "v1", () -> {}));
        expect(0, "run", eval);
        expect(0, "promote", "latest", "--approver", "release-owner");
        Files.delete(folder.resolve("cases.csv"));
        expect(0, "verify", eval, "--set", there);
        production.set("v2");
        assertThat(expect(1, "verify", eval, "--set", there).out()).contains("reported_identity: \"v1\" → \"v2\"");
        production.set("");
        assertThat(expect(4, "verify", eval, "--set", there).err()).contains("states nothing");
        assertThat(asked).hasValue(1);
    }

    @Test
    void aRunDuringWhichTheBuildChangedIsNeverPromoted() throws IOException {
        AtomicReference<String> build = new AtomicReference<>("v1");
        assertThat(expect(0, "run", eval(serve(build::get, () -> build.set("v2"))))
                        .err())
                .contains("cannot be promoted");
        expect(0, "gate");
        assertThat(expect(1, "promote", "latest", "--approver", "a", "--override", "please", "--expires", "2999-01-01")
                        .out())
                .contains("changed during the run");
    }

    @Test
    void aRunIsUnfinishedUntilItsBuildIsConfirmed() throws IOException {
        AtomicReference<String> build = new AtomicReference<>("v1");
        String eval = eval(serve(build::get, () -> build.set("")));
        expect(4, "run", eval);
        expect(1, "promote", "latest", "--approver", "a");
        build.set("v1");
        expect(0, "run", eval, "--resume", "latest");
        expect(0, "promote", "latest", "--approver", "a");
    }

    @Test
    void aModelIsReadBackWithNoKey() throws IOException {
        try (LoopbackModel model = new LoopbackModel(question -> LoopbackModel.Answer.saying("yes"))) {
            String eval = model.writeEval(folder, 1, 1, 0).toString();
            String key = "target.api_key_env=SHOP_KEY";
            assertThat(expect(2, "run", eval, "--set", key).err()).contains("SHOP_KEY is not set");
            Typed.command(
                    Map.of("TRIALGATE_STORE", folder.resolve("store").toString(), "SHOP_KEY", "a-made-up-key"),
                    false,
                    "run",
                    eval,
                    "--set",
                    key,
                    "--set",
                    "suites.0.kind=regression");
            expect(0, "promote", "latest", "--approver", "a");
            expect(0, "verify", eval, "--set", key);
        }
    }

    @Test
    void aRevocationIsOfTheBuildAndGivesTheNewHead() throws Exception {
        String eval = eval(serve(() -> "v1", () -> {}));
        for (int i = 0; i < 2; i++) {
            expect(0, "run", eval);
            expect(0, "promote", "latest", "--approver", "a");
        }
        assertThat(expect(0, "revoke", "latest", "--json").json().get("head"))
                .isEqualTo(expect(0, "audit", "--json").json().get("head"));
        expect(1, "verify", eval);
    }

    @Test
    void aTypedIdentityHoldsAtAnotherAddressOnlyIfTheCommandLineGivesIt() throws IOException {
        String eval = eval(serve(() -> "v1", () -> {}));
        Files.writeString(
                Path.of(eval),
                Files.readString(Path.of(eval))
                        .replaceAll("identity_url: [^,}\\n]*", "identity: {git: a1}")
                        .replaceAll(",? *identity_at: [^,}\\n]*", ""));
        String there = "target.url=" + serve(() -> "v2", () -> {});
        expect(0, "run", eval);
        expect(0, "promote", "latest", "--approver", "a");
        expect(0, "verify", eval);
        assertThat(expect(1, "verify", eval, "--set", there).out()).contains("another address");
        expect(1, "verify", eval, "--set", there, "--set", "target.identity.git=b2");
        expect(0, "verify", eval, "--set", there, "--set", "target.identity.git=a1");
    }

    @Test
    void aDismissalShowsOnThePromotion() throws IOException {
        String eval = eval(serve(() -> "v1", () -> {}));
        expect(1, "run", eval, "--set", "suites.0.graders=[{type: equals, value: typo}]");
        expect(0, "dismiss", "latest", "--by", "a", "--reason", "the key had a typo");
        expect(0, "run", eval);
        assertThat(expect(0, "promote", "latest", "--approver", "a").out())
                .contains("dismissed by a: the key had a typo");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--override=x",
                "--expires=2999-01-01",
                "--override=x --expires=soon",
                "--override=x --expires=2020-01-01",
                "--override= --expires=2999-01-01"
            })
    void halfAnOverrideIsWrongUsage(String options) throws IOException {
        expect(0, "run", eval(serve(() -> "v1", () -> {})));
        expect(2, ("promote latest --approver a " + options).split(" ", -1));
    }

    private String serve(Supplier<String> build, Runnable onAsk) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestMethod().equals("POST")) {
                    asked.incrementAndGet();
                    onAsk.run();
                }
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(("{\"answer\": \"yes\", \"build\": \"" + build.get() + "\", \"uptime\": "
                                        + System.nanoTime() + "}")
                                .getBytes(UTF_8));
            }
        });
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/ask";
    }

    private String eval(String url) throws IOException {
        Files.writeString(folder.resolve("cases.csv"), "input,expected\nq,yes\n");
        return Files.writeString(folder.resolve("eval.yaml"), """
                name: service
                target: {type: http, url: "%s", output: /answer, identity_url: /version, identity_at: /build}
                suites: [{name: s, cases: cases.csv, graders: [equals]}]
                """.formatted(url))
                .toString();
    }

    private Typed expect(int exit, String... words) {
        Typed typed = Typed.command(folder.resolve("store"), false, words);
        assertThat(typed.exit()).as(typed.out() + typed.err()).isEqualTo(exit);
        return typed;
    }
}
