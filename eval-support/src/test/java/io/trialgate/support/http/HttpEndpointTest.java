package io.trialgate.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class HttpEndpointTest {
    private static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}";

    private static final String STREAM =
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger connections = new AtomicInteger();
    private final CountDownLatch asked = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Closeable> sockets = new CopyOnWriteArrayList<>();
    private ServerSocket server;

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        sockets.add(server);
    }

    @AfterEach
    void stop() throws IOException {
        for (Closeable socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }

    @Test
    void postsJsonAndKeepsTheConnection() throws Exception {
        serve(out -> write(out, OK));
        assertThat(post().json().isObject()).isTrue();
        assertThat(post().status()).isEqualTo(200);
        assertThat(connections).hasValue(1);
        assertThat(requests.get(0))
                .startsWith("POST /a?key=hidden HTTP/1.1")
                .contains("X-Team: blue", "Content-Type: application/json", "Content-Length: 4")
                .endsWith("\"é\"")
                .doesNotContain("Upgrade");
    }

    @Test
    void doesNotReuseTheConnectionOfAnOldServer() throws Exception {
        serve(out -> write(out, OK.replace("1.1", "1.0")));
        post();
        post();
        assertThat(connections).hasValue(2);
    }

    @Test
    void aDroppedRequestIsNotSentAgain() {
        serve(OutputStream::close);
        assertFails(Failure.Kind.ENVIRONMENT, "before the reply");
        assertThat(requests).hasSize(1);
    }

    @Test
    void halfABodyIsAnOutage() {
        serve(out -> {
            write(out, OK.replace("Length: 2", "Length: 9"));
            out.close();
        });
        assertFails(Failure.Kind.ENVIRONMENT, "during the reply");
    }

    @Test
    void aRefusedConnectionIsUnreachable() throws IOException {
        server.close();
        assertFails(Failure.Kind.UNREACHABLE, "cannot connect to http://127.0.0.1:");
    }

    @Test
    void followsNoRedirect() throws Exception {
        serve(out -> write(out, "HTTP/1.1 307 Moved\r\nLocation: /b\r\nContent-Length: 0\r\n\r\n"));
        assertThat(post().status()).isEqualTo(307);
        assertThat(requests).hasSize(1);
    }

    @Test
    void goesThroughTheJvmsProxy() throws Exception {
        serve(out -> write(out, OK));
        ProxySelector before = ProxySelector.getDefault();
        ProxySelector.setDefault(ProxySelector.of((InetSocketAddress) server.getLocalSocketAddress()));
        try {
            post();
        } finally {
            ProxySelector.setDefault(before);
        }
        assertThat(requests.get(0)).startsWith("POST http://127.0.0.1:");
    }

    @Test
    void anEndlessBodyEndsAtTheLimit() throws Exception {
        serve(out -> {
            write(out, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
            while (!server.isClosed()) {
                write(out, "1000\r\n" + "x".repeat(4096) + "\r\n");
            }
        });
        assertThat(post().isTooLarge()).isTrue();
        closed.await();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 32 << 10, 512 << 10, 8 << 20})
    void readsABodyUpToTheLimit(int size) throws Exception {
        serve(out -> write(out, "HTTP/1.1 200 OK\r\nContent-Length: " + size + "\r\n\r\n" + "x".repeat(size)));
        assertThat(post().text().length()).isEqualTo(size);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"})
    void anInterruptEndsAStalledCallAndItsConnection(String start) throws Exception {
        serve(out -> write(out, start));
        FutureTask<HttpReply> call = new FutureTask<>(this::post);
        Thread caller = new Thread(call);
        caller.start();
        asked.await();
        caller.interrupt();
        assertThatThrownBy(call::get).hasCauseInstanceOf(InterruptedException.class);
        closed.await();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Retry-After: 2 | 2000
            Retry-After: 0.25 | 250
            Retry-After: 9~retry-after-ms: 40 | 40
            Date: Fri, 01 Jan 2027 00:00:00 GMT~Retry-After: Fri, 01 Jan 2027 00:00:07 GMT | 7000
            Retry-After: Thu, 01 Jan 2015 00:00:00 GMT | 0
            Retry-After: -3 | 0
            Retry-After: soon | 0
            Retry-After: 2592000 | 2592000000
            Retry-After: 1e400 | 3153600000000
            """)
    void readsTheWaitThatIsAskedFor(String headers, long millis) throws Exception {
        serve(out ->
                write(out, "HTTP/1.1 429 Wait\r\n" + headers.replace("~", "\r\n") + "\r\nContent-Length: 0\r\n\r\n"));
        assertThat(post().retryAfter()).isEqualTo(Duration.ofMillis(millis));
    }

    @Test
    void anExcerptNeverHoldsHalfAWord() {
        assertThat(HttpReply.excerpt("a ".repeat(197) + "canary-12345678")).endsWith("a …");
    }

    private void assertFails(Failure.Kind kind, String words) {
        assertThatThrownBy(this::post)
                .hasMessageContaining(words)
                .hasMessageNotContaining("hidden")
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    @Test
    void eventsAreReadWhileTheyArriveAndTheConnectionIsKept() throws Exception {
        Semaphore read = new Semaphore(0);
        serve(out -> {
            write(out, STREAM + chunk("data: a\n\n"));
            read.acquireUninterruptibly();
            write(out, chunk("data: b\r\n\r\n"));
            read.acquireUninterruptibly();
            write(out, chunk(""));
        });
        assertThat(stream(read::release).json().text()).isEqualTo("ab");
        assertThat(stream(read::release).firstToken()).isPresent();
        assertThat(connections).hasValue(1);
    }

    @Test
    void onlyAHarmlessRequestIsSentAgainWhenAConnectionEndsAfterAStream() throws Exception {
        serve(out -> {
            if (requests.size() % 2 == 1) {
                write(out, requests.size() == 3 ? OK : STREAM + chunk("data: a\n\n") + chunk(""));
            } else {
                out.close();
            }
        });
        stream(() -> {});
        assertThat(endpoint().idempotent().post(Value.of("é")).status()).isEqualTo(200);
        assertThrows(Failure.class, () -> endpoint().idempotent().post(Value.of("é")));
        stream(() -> {});
        assertFails(Failure.Kind.ENVIRONMENT, "before the reply");
        assertThat(requests).hasSize(6);
    }

    @Test
    void anInterruptEndsAStreamAndClosesItsConnection() throws Exception {
        serve(out -> write(out, STREAM + chunk("data: a\n\n")));
        assertThrows(InterruptedException.class, () -> stream(Thread.currentThread()::interrupt));
        closed.await();
    }

    @Test
    void theLimitIsOnAStreamsTextAndNotOnItsFrames() throws Exception {
        String event = chunk("id: " + "0".repeat(1000) + "\ndata: a\n\n");
        serve(out -> write(out, STREAM + event.repeat(10_000) + chunk("")));
        assertThat(stream(() -> {}).json().text()).hasSize(10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"data: TEXT\n\n", "data: TEXT\n", "TEXT", ": TEXT\n"})
    void anEndlessStreamIsTooLarge(String piece) throws Exception {
        String more = chunk(piece.replace("TEXT", "a".repeat(50_000)));
        serve(out -> {
            for (write(out, STREAM); ; ) {
                write(out, more);
            }
        });
        assertThat(stream(() -> {}).isTooLarge()).isTrue();
        closed.await();
    }

    @Test
    void largeStreamsDoNotWaitForEachOther() throws Exception {
        int streams = 6;
        CountDownLatch allLarge = new CountDownLatch(streams);
        serve(out -> {
            write(out, STREAM + chunk("data: " + "a".repeat(600_000) + "\n\n"));
            Uninterruptibles.awaitUninterruptibly(allLarge);
            write(out, chunk(""));
        });
        Callable<HttpReply> one = () -> stream(allLarge::countDown);
        for (Future<HttpReply> reply : threads.invokeAll(Collections.nCopies(streams, one))) {
            assertThat(reply.get().json().text()).hasSize(600_000);
        }
    }

    @Test
    void anErrorStatusIsReadWholeWhateverItsType() throws Exception {
        serve(out -> write(out, STREAM.replace("200", "503") + chunk("busy") + chunk("")));
        HttpReply reply = stream(() -> {});
        assertThat(reply.text()).isEqualTo("busy");
        assertThat(reply.firstToken()).isEmpty();
    }

    private static String chunk(String text) {
        return Integer.toHexString(text.length()) + "\r\n" + text + "\r\n";
    }

    /** Joins the events' data, and runs {@code afterEvent} for each. */
    private HttpReply stream(Runnable afterEvent) throws Failure, InterruptedException {
        PartialJson text = new PartialJson();
        return endpoint().post(Value.of("é"), new InlineFiles(), new EventJoiner() {
            @Override
            public String add(EventStream.Event event) {
                text.append(event.data());
                afterEvent.run();
                return event.data();
            }

            @Override
            public long size() {
                return text.size();
            }

            @Override
            public Value body() {
                return text.toValue();
            }
        });
    }

    private HttpReply post() throws Failure, InterruptedException {
        return endpoint().post(Value.of("é"));
    }

    private HttpEndpoint endpoint() {
        HttpAddress address = HttpAddress.parse("http://127.0.0.1:" + server.getLocalPort() + "/a?key=hidden");
        return new HttpEndpoint(address, Map.of("X-Team", "blue"));
    }

    private void serve(Script script) {
        threads.execute(() -> {
            try {
                while (!server.isClosed()) {
                    Socket socket = server.accept();
                    sockets.add(socket);
                    connections.incrementAndGet();
                    threads.execute(() -> converse(socket, script));
                }
            } catch (IOException e) {
                closed.countDown();
            }
        });
    }

    private void converse(Socket socket, Script script) {
        try (socket) {
            ByteArrayOutputStream request = new ByteArrayOutputStream();
            for (int next; (next = socket.getInputStream().read()) >= 0; ) {
                request.write(next);
                if (request.toString(UTF_8).endsWith("\"é\"")) {
                    requests.add(request.toString(UTF_8));
                    request.reset();
                    script.reply(socket.getOutputStream());
                    asked.countDown();
                }
            }
            closed.countDown();
        } catch (IOException e) {
            closed.countDown();
        }
    }

    private static void write(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    private interface Script {
        void reply(OutputStream out) throws IOException;
    }
}
