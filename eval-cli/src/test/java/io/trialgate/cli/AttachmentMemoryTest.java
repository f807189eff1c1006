package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteStreams;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** All the images are being sent at one moment, and together they are larger than the heap. */
@Timeout(120)
class AttachmentMemoryTest {
    private static final int IMAGES = 16;
    private static final int BYTES = 6 << 20;

    private final CyclicBarrier allBegun = new CyclicBarrier(IMAGES);
    private final AtomicLong received = new AtomicLong();

    @Test
    void imagesAreNotHeldWhetherTheyComeFromFilesOrTheStore(@TempDir Path folder) throws Exception {
        Album album = new Album(folder);
        StringBuilder cases = new StringBuilder("input,attachments\n");
        for (int i = 0; i < IMAGES; i++) {
            album.write(i + ".png", Arrays.copyOf(Album.png("image " + i), BYTES));
            cases.append("q," + i + ".png\n");
        }
        album.write("cases.csv", cases.toString());
        ExecutorService threads = Executors.newCachedThreadPool();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), IMAGES);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
        try {
            album.eval("""
                target: &model {type: openai, model: m, base_url: "http://127.0.0.1:%s/v1", retries: 0}
                judge: *model
                suites: [{name: s, cases: cases.csv, graders: [{type: rubric, rubric: Apt, actual: /input}]}]
                """.formatted(server.getAddress().getPort()));
            runInSmallHeap(folder);
            runInSmallHeap(folder, "--cases-from", "latest");
        } finally {
            server.stop(0);
            threads.shutdownNow();
        }
        assertThat(received.get()).isGreaterThan(4L * IMAGES * BYTES / 3 * 4);
    }

    private static void runInSmallHeap(Path folder, String... more) throws IOException, InterruptedException {
        ProcessBuilder command = Typed.process("run", "--store", "store", "--concurrency", String.valueOf(IMAGES));
        command.command().add(1, "-Xmx64m");
        command.command().addAll(List.of(more));
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            assertThat(process.waitFor())
                    .as(Files.readString(folder.resolve("log")))
                    .isEqualTo(Exit.DONE);
        } finally {
            process.destroyForcibly();
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            allBegun.await();
            received.addAndGet(ByteStreams.exhaust(exchange.getRequestBody()));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(LoopbackModel.Answer.saying("{\\\"reason\\\": \\\"so\\\", \\\"verdict\\\": \\\"pass\\\"}")
                            .body()
                            .getBytes(StandardCharsets.UTF_8));
        } catch (InterruptedException | BrokenBarrierException e) {
            throw new IOException(e);
        }
    }
}
