package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code semantic} against a real llama.cpp server, whose vectors mean nothing. It needs {@code -Dllama.server=PATH}. */
@Timeout(120)
class LlamaEmbeddingIT {
    @TempDir
    Path folder;

    @Test
    void aBatchIsEmbeddedAndPricedAndATextThatIsTooLongFailsAlone() throws Exception {
        try (LlamaServer server = LlamaServer.start(folder, 2048, 4, "--embeddings", "--pooling", "mean")) {
            // The full stop is a word of the model's, and all single bytes have one vector.
            Value result = run(
                            server,
                            "",
                            "same,Thirty days é😀,Thirty days é😀\nother,Thirty days é😀,......\nlong,Thirty days é😀,"
                                    + "x".repeat(3000))
                    .json();
            assertThat(trial("same").get("status").text()).isEqualTo("passed");
            assertThat(trial("other").get("status").text()).isEqualTo("failed");
            assertThat(trial("long").get("status").text()).isEqualTo("grader_error");
            assertThat(trial("long").toString()).contains("too large");
            // Here, unlike in a chat, the server gives back the name that it was sent.
            assertThat(result.get("judge_revisions").items()).containsExactly(Value.of("any"));
            assertThat(result.at("/suites/s/metrics/cost_judge/value").number()).isPositive();
        }
    }

    @Test
    void aServerThatWasStartedWithoutEmbeddingsSaysSo() throws Exception {
        try (LlamaServer server = LlamaServer.start(folder, 512)) {
            assertThat(run(server, "retries: 0,", "a,yes,yes").exit()).isNotZero();
            assertThat(trial("a").toString()).contains("grader_error", "--embeddings");
        }
    }

    private Typed run(LlamaServer server, String keys, String rows) throws IOException {
        Files.writeString(folder.resolve("cases.csv"), "input,id,expected,output\n" + rows.replaceAll("(?m)^", "q,"));
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: llama
                target: {type: recorded}
                embedding: {type: openai, model: any, base_url: "%s", %s price: {input: 1}}
                suites: [{name: s, cases: cases.csv, graders: [{type: semantic, min: 0.9999}]}]
                """.formatted(server.baseUrl(), keys));
        return Typed.command(folder.resolve("store"), false, "run", eval.toString(), "--json");
    }

    private Value trial(String id) throws Exception {
        return Typed.command(folder.resolve("store"), false, "trials", "latest", "--case", id, "--json")
                .json();
    }
}
