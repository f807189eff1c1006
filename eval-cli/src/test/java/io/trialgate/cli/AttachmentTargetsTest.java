package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentTargetsTest {
    /** Prints the word of each image in the folder of the first path that its task names, and notes that path. */
    static final String PROGRAM = """
        while read -r task; do
          path=$(printf %s "$task" | grep -o '/[^"]*[.]png' | head -1)
          words=$(test -z "$path" || tail -qc +9 "$(dirname "$path")"/*)
          id=$(printf %s "$task" | sed -n 's/^{"id":"\\([^"]*\\)".*/\\1/p')
          if [ -n "$id" ]; then printf '{"id": "%s", "output": "[%s]"}\\n' "$id" "$words"; else echo "[$words]"; fi
          echo "$path" >> paths.log || true
        done
        """;

    static final String SUITES = """
        suites:
          - name: s
            graders: [equals]
            cases:
              - {input: none, expected: "[]"}
              - {input: q, attachments: red.png, expected: "[red]"}
              - {turns: [a, b], attachments: blue.png, expected: "[blue]"}
        """;

    private Album album;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        album = new Album(folder);
        album.images("red", "blue");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProgramGetsOnlyItsAttemptsFilesUnderNeutralNames(boolean keepAlive) throws IOException {
        album.write("app.sh", PROGRAM);
        album.eval("target: {type: command, command: [sh, app.sh], sandbox: false, keep_alive: " + keepAlive + "}\n"
                + SUITES);
        album.type(0, "run @eval.yaml --concurrency 1");
        assertThat(Files.readAllLines(album.folder().resolve("paths.log")))
                .filteredOn(path -> !path.isEmpty())
                .isNotEmpty()
                .allSatisfy(path -> {
                    assertThat(path).matches(".*/[0-9a-f]{12}\\.png");
                    assertThat(Path.of(path).getParent()).doesNotExist();
                });

        Manifest before = album.open().find("latest").manifest();
        album.write("red.png", Album.png("pink"));
        album.type(1, "run @eval.yaml");
        assertThat(before.differences(album.open().find("latest").manifest())).containsExactly("dataset");
    }

    @Test
    void aGradingProgramGetsThemAsFiles() throws IOException {
        album.write("grade.sh", "tail -c +9 \"$(grep -o '/[^\"]*[.]png' | head -1)\" | grep -qx red");
        Run run =
                album.open().run(album.eval("""
            suites:
              - name: s
                graders: [{type: command, command: [sh, grade.sh], files: [grade.sh]}]
                cases: [{id: r, input: q, attachments: red.png}, {id: b, input: q, attachments: blue.png}]
            """).target(Album.READER, Album.ONE).build());
        assertThat(Talks.statuses(run)).containsExactly("r passed", "b failed");
    }

    @Test
    void aServiceGetsThemListedOnceAndInEveryTurnsMessages() throws IOException {
        String reportsText =
                "{\"messages\": [{\"role\": \"user\", \"content\": \"%s\"}, {\"role\": \"assistant\", \"content\": \"ok\"}]}";
        try (RecordingServer server = new RecordingServer(
                request -> reportsText.formatted(request.get("input").text()))) {
            service(server, "messages: /messages", "{turns: [a, b], attachments: red.png}");
            album.type(0, "run @eval.yaml");
            Value listed = server.requests.get(0).at("/attachments/0");
            assertThat("data:" + listed.get("media_type").text() + ";base64,"
                            + listed.get("data").text())
                    .isEqualTo(Album.dataUrl("red"));
            assertThat(listed.get("name").text()).matches("[0-9a-f]{12}\\.png");
            assertThat(server.requests.get(1).get("attachments").isMissing()).isTrue();
            assertThat(server.requests.stream()
                            .map(each -> each.at("/messages/0/content/0/image_url/url")
                                    .text()))
                    .containsExactly(Album.dataUrl("red"), Album.dataUrl("red"));
        }
    }

    @Test
    void aBodyMustSendEveryAttachment() throws IOException {
        try (RecordingServer server = new RecordingServer("ok")) {
            for (String field : List.of("x", "{{attachments.0.data}}", "{{#attachments}}{{name}}{{/attachments}}")) {
                service(
                        server,
                        "body: {q: '{{input}}', f: '" + field + "'}",
                        "{input: q, attachments: [red.png, blue.png]}");
                assertThat(album.type(2, "run @eval.yaml")).contains("would not send all its attachments");
            }
            assertThat(server.requests).isEmpty();

            service(
                    server,
                    "body: {url: 'data:{{attachments.0.media_type}};base64,{{attachments.0.data}}'}",
                    "{attachments: red.png}");
            album.type(0, "run @eval.yaml");
            service(server, "body: {q: '{{input}}', files: '{{attachments}}'}", "{input: q}");
            album.type(0, "run @eval.yaml");
            assertThat(server.requests.stream().map(Json::write))
                    .containsExactly("{\"url\":\"" + Album.dataUrl("red") + "\"}", "{\"q\":\"q\",\"files\":[]}");
        }
    }

    @Test
    void aFileThatChangesDuringARunIsNeverAnswered() throws IOException {
        try (RecordingServer server = new RecordingServer(request -> spoil())) {
            Eval eval = service(server, "retries: 0", "{id: first, input: p}, {id: r, input: q, attachments: red.png}")
                    .build();
            Run run = album.open().run(eval, new RunOptions().concurrency(1));
            assertThat(Talks.statuses(run)).containsExactly("first passed", "r environment_error");
            assertThat(server.requests).hasSize(1);

            album.images("red");
            album.open()
                    .resume(eval, album.open().find(run.id()), new RunOptions())
                    .requirePass();
        }
    }

    private String spoil() {
        try {
            album.write("red.png", Album.png("rod"));
            return "ok";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Eval.Builder service(RecordingServer server, String keys, String row) throws IOException {
        return album.eval("target: {type: http, url: '" + server.url() + "', " + keys
                + "}\nsuites: [{name: s, graders: [{type: equals, value: ok}], cases: [" + row + "]}]");
    }
}
