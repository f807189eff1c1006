package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Model;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.support.transcript.Replies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentJudgeTest {
    private static final String CHAT = "[{role: user, content: [{type: text, text: what}, %s]}]";

    private final List<Model.Request> asked = new CopyOnWriteArrayList<>();
    private final Model judge = request -> {
        asked.add(request);
        return Model.Reply.of("{\"reason\": \"so\", \"verdict\": \"pass\"}");
    };

    private Album album;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        album = new Album(folder);
        album.images("red", "blue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type: rubric",
                "type: rubric, dimensions: [{name: d, rubric: r, min: 1}]",
                "type: grounded",
                "type: pairwise",
                "type: answer_relevance",
                "type: context_relevance"
            })
    void everyJudgedGraderShowsThem(String grader) throws IOException {
        run(grader, "{input: q, output: o, expected: e, context: c, retrieved: [p], attachments: [red.png, blue.png]}");
        assertThat(shown()).containsOnly("red blue");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: image_url, image_url: {url: 'URL'}}",
                "{type: input_image, image_url: 'URL'}",
                "{type: file, file: {filename: a.png, file_data: 'URL'}}",
                "{type: image, source: {type: base64, media_type: image/png, data: 'DATA'}}",
                "{inlineData: {mimeType: image/png, data: 'DATA'}}"
            })
    void anImageInAChatOrATranscriptIsNoText(String form) throws IOException {
        String data = Base64.getEncoder().encodeToString(Album.png("pink"));
        String chat = CHAT.formatted(form.replace("URL", Album.dataUrl("pink")).replace("DATA", data));
        String transcript = chat.substring(0, chat.length() - 1) + ", {role: assistant, content: o}]";
        run("type: rubric", "{output: o, input: " + chat + "}");
        run("type: rubric", "{messages: " + transcript + "}");
        run("type: rubric, actual: /messages", "{input: q, messages: " + transcript + "}");
        assertThat(asked)
                .allSatisfy(request -> assertThat(request.messages().get(1).text())
                        .contains("[attachment 1]")
                        .doesNotContain(data));
        run("type: rubric", "{input: q, messages: " + transcript + "}");
        assertThat(shown()).containsExactly("pink", "pink", "pink", "pink");
    }

    @Test
    void anOutputThatSpellsAnImageStaysText() throws IOException {
        run("type: rubric", "{input: q, output: '" + Album.dataUrl("pink") + "'}");
        assertThat(shown()).containsExactly("");
        assertThat(asked.get(0).messages().get(0).text()).doesNotContain("attachment");
    }

    @Test
    void aConversationsTargetAndJudgesKeepSeeingThem() throws IOException {
        Model target = request -> Model.Reply.of(Album.wordsIn(Replies.imagesIn(request.messages())));
        String later = CHAT.formatted("{type: image_url, image_url: {url: '" + Album.dataUrl("pink") + "'}}");
        Run run = album.open()
                .run(album.eval("""
            suites:
              - name: s
                graders: [{type: rubric, rubric: Apt}, equals]
                cases:
                  - {attachments: red.png, expected: red pink, turns: [{input: a, graders: [{type: rubric, rubric: First}]}, {input: %s}]}
                  - {attachments: blue.png, expected: blue, user_instructions: Ask.}
            """.formatted(later))
                        .target(Album.seeing(target), Album.ONE)
                        .simulatedUser(Talks.user("a", "b"), Album.ONE)
                        .judge(Album.seeing(judge), Album.ONE)
                        .build());
        assertThat(run.decision()).isEqualTo(Decision.PASS);
        assertThat(shown()).containsExactlyInAnyOrder("red", "red pink", "blue");
    }

    @Test
    void aModelThatWouldDropThemIsRefusedBeforeAnythingRuns() throws IOException {
        String suites =
                "suites: [{name: s, graders: [{type: rubric, rubric: Apt%s}], cases: [{input: q, attachments: red.png}]}]";
        Eval blindTarget = album.eval(suites.formatted(""))
                .target(judge, Album.ONE)
                .judge(Album.seeing(judge), Album.ONE)
                .build();
        assertThatThrownBy(() -> album.open().run(blindTarget))
                .hasMessageContainingAll("eval.yaml:2", "target's model does not send them");
        Eval blindJudge = album.eval(suites.formatted(""))
                .target(Album.READER, Album.ONE)
                .judge(judge, Album.ONE)
                .build();
        assertThatThrownBy(() -> album.open().run(blindJudge))
                .hasMessageContainingAll("eval.yaml:2", "attachments: false");
        assertThat(asked).isEmpty();

        album.open()
                .run(album.eval(suites.formatted(", attachments: false"))
                        .target(Album.READER, Album.ONE)
                        .judge(judge, Album.ONE)
                        .build())
                .requirePass();
        assertThat(shown()).containsExactly("");
    }

    @Test
    void aCalibrationShowsThem() throws IOException {
        try (RecordingServer server = new RecordingServer(
                LoopbackModel.Answer.saying("{\\\"reason\\\": \\\"so\\\", \\\"verdict\\\": \\\"pass\\\"}")
                        .body())) {
            album.write("labels.csv", "input,attachments,output,label\nq,red.png,o,pass\nq,blue.png,o,fail\n");
            album.eval("""
                target: {type: recorded}
                judge: {type: openai, model: m, base_url: "%s"}
                suites: [{name: s, graders: [{type: rubric, rubric: Apt}], cases: [{input: q, output: o}]}]
                """.formatted(server.url()));
            album.type(0, "calibrate @eval.yaml --labels @labels.csv");
            assertThat(server.requests.stream()
                            .map(each -> each.at("/messages/1/content/0/image_url/url")
                                    .text()))
                    .containsOnly(Album.dataUrl("red"), Album.dataUrl("blue"));
        }
    }

    private void run(String grader, String row) throws IOException {
        album.open()
                .run(album.eval("target: {type: recorded}\nsuites: [{name: s, graders: [{rubric: Apt, " + grader
                                + "}], cases: [" + row + "]}]")
                        .judge(Album.seeing(judge), Album.ONE)
                        .build());
    }

    private List<String> shown() {
        return asked.stream()
                .map(request -> Album.wordsIn(Replies.imagesIn(request.messages())))
                .toList();
    }
}
