package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;

/** The {@code review} command in a process of its own, and the address that it printed. */
record Reviewing(Process process, URI address) implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Runs an eval that needs half of its trials to pass, all of which wait for a person. A case's id is its input. */
    static Typed runWaitingTrials(Path folder, int count) throws IOException {
        Files.writeString(
                folder.resolve("cases.csv"),
                IntStream.range(0, count)
                        .mapToObj(i -> i + "," + i + ",answer\n")
                        .collect(joining("", "id,input,output\n", "")));
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: reviewed
                target: {type: recorded}
                suites:
                  - name: answers
                    cases: cases.csv
                    graders: [{type: human, rubric: "Is the input even?"}]
                gate: [{metric: pass_rate, min: 0.5}]
                """);
        return Typed.command(folder.resolve("store"), false, "run", eval.toString());
    }

    static Reviewing start(Path store) throws IOException, Json.MalformedException {
        Process process = Typed.process("review", "--reviewer", "tester", "--json", "--store", store.toString())
                .redirectErrorStream(true)
                .start();
        String printed = process.inputReader(UTF_8).readLine();
        assertThat(printed).contains("\"address\"");
        return new Reviewing(
                process, URI.create(Json.parse(printed).get("address").text()));
    }

    Value post(String path, Map<String, ?> request) throws Exception {
        return Json.parse(send(path, request));
    }

    String send(String path, Map<String, ?> request) throws Exception {
        HttpResponse<String> reply = CLIENT.send(
                HttpRequest.newBuilder(address.resolve("." + path))
                        .POST(HttpRequest.BodyPublishers.ofString(
                                Value.from(request).toString()))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return reply.body();
    }

    /** Kills it, with no chance to tidy up. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
