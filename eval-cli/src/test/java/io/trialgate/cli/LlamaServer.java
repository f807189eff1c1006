package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** llama.cpp's server on a free loopback port, serving {@link TinyModel}. */
record LlamaServer(Process process, String baseUrl) implements AutoCloseable {
    static final String REVISION = "tiny-2027-01";

    private static final Pattern LISTENING = Pattern.compile("listening on (http://127\\.0\\.0\\.1:\\d+)");

    static LlamaServer start(Path folder, int context) throws IOException, InterruptedException {
        return start(folder, context, 1);
    }

    /**
     * Starts the program that the property {@code llama.server} names, and waits until it has loaded the model.
     *
     * @param slots how many requests it serves at once, all of which share the one context
     */
    static LlamaServer start(Path folder, int context, int slots, String... more)
            throws IOException, InterruptedException {
        String program = System.getProperty("llama.server");
        assertThat(program)
                .as("-Dllama.server=PATH names llama.cpp's llama-server")
                .isNotBlank();
        List<String> command = new ArrayList<>(List.of(
                program, "--model", TinyModel.write(folder.resolve("tiny.gguf")).toString()));
        command.addAll(List.of("--host", "127.0.0.1", "--port", "0", "--offline", "--no-webui", "--threads", "1"));
        command.addAll(List.of(
                "--alias",
                REVISION,
                "--chat-template",
                "chatml",
                "--parallel",
                "" + slots,
                "--kv-unified",
                "--ctx-size",
                "" + context));
        command.addAll(List.of(more));
        Path log = folder.resolve("server.log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            return new LlamaServer(process, awaitAddress(process, log) + "/v1");
        } catch (IOException | InterruptedException | AssertionError e) {
            process.destroyForcibly();
            throw e;
        }
    }

    private static String awaitAddress(Process process, Path log) throws IOException, InterruptedException {
        while (true) {
            boolean alive = process.isAlive();
            String printed = new String(Files.readAllBytes(log), UTF_8);
            assertThat(alive).as("llama-server runs; it printed:%n%s", printed).isTrue();
            Matcher listening = LISTENING.matcher(printed);
            if (listening.find()) {
                return listening.group(1);
            }
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
