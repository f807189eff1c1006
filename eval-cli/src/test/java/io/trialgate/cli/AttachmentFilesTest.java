package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.support.io.AttachmentPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttachmentFilesTest {
    private Album album;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        album = new Album(folder);
        album.images("secret", "data/red", "data/img/blue", "data/a, b");
    }

    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
        red.png = red
        ./img/../red.png = red
        img\\blue.png = blue
        red.png, img/blue.png = red blue
        img/blue.png;red.png; = blue red
        red.png | img/blue.png = red blue
        ["red.png", "img/blue.png"] = red blue
        ['red.png', 'a, b.png'] = red a, b
        a, b.png = a, b
        [] = ``
        `` = ``
        """)
    void aCellIsReadAsPeopleTypeIt(String cell, String words) throws IOException {
        album.write("data/c.csv", "input,Attachments\nq,\"" + cell.replace("\"", "\"\"") + "\"\n");
        assertThat(outputs("cases: data/c.csv")).containsExactly(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
        "../secret.png" = it leads outside
        "../absent.png" = it leads outside
        "link.png" = it leads outside
        "up/secret.png" = it leads outside
        "green.png" = there is no such file
        "img" = it is not a file
        "c.jsonl" = it is no PNG, JPEG, GIF, WebP or PDF
        "empty.png" = it is empty
        "pointer.png" = git lfs pull
        "https://example.com/a.png" = it is an address
        "[red.png" = expected a list
        2 = expected the path
        [{"url": "red.png"}] = expected the path
        """)
    void whatCannotBeAttachedIsRefusedAtItsLine(String written, String why) throws IOException {
        Files.createSymbolicLink(album.folder().resolve("data/link.png"), Path.of("../secret.png"));
        Files.createSymbolicLink(album.folder().resolve("data/up"), Path.of(".."));
        album.write("data/empty.png", "");
        album.write("data/pointer.png", "version https://git-lfs.example/spec/v1");
        album.write("data/c.jsonl", "{\"input\": \"p\"}\n{\"input\": \"q\", \"attachments\": " + written + "}\n");
        assertThatThrownBy(() -> outputs("cases: data/c.jsonl"))
                .hasMessageContainingAll("c.jsonl:2", why, "map: {attachments: []}");
        assertThat(outputs("cases: data/c.jsonl, map: {attachments: []}")).containsExactly("", "");
    }

    @Test
    void theLimitsHoldForACaseAsAWhole() throws IOException {
        album.write("data/big.png", Arrays.copyOf(Album.png("big"), (10 << 20) + 1));
        assertThatThrownBy(() -> outputs("cases: [{input: q, attachments: [data/big.png, data/big.png]}]"))
                .hasMessageContainingAll("eval.yaml:2", "limit of 20 MB");
        assertThatThrownBy(() -> outputs("cases: [{input: q, attachments: [" + "data/red.png, ".repeat(101) + "]}]"))
                .hasMessageContaining("limit of 100");
    }

    @Test
    void aColumnThatIsReadByItsNameIsMentionedOnce() throws IOException {
        album.write("data/c.csv", "input,attachments,other\np,red.png,img/blue.png\nq,red.png,\n");
        assertThat(outputs("cases: data/c.csv")).containsExactly("red", "red");
        assertThat(warnings).filteredOn(each -> each.contains("'attachments'")).hasSize(1);
        warnings.clear();
        assertThat(outputs("cases: data/c.csv, map: {attachments: [attachments, other]}"))
                .containsExactly("red blue", "red");
        assertThat(outputs("cases: data/c.csv, map: {metadata: attachments}")).containsExactly("", "");
        assertThat(warnings).noneMatch(each -> each.contains("'attachments'"));
    }

    @Test
    void aSharedFileIsHashedOnce() {
        AttachmentPaths paths = new AttachmentPaths(album.folder());
        assertThat(paths.read(Value.of("data/red.png")).get(0))
                .isSameAs(paths.read(Value.of("./data/img/../red.png")).get(0));
    }

    @Test
    void theImageTellsCasesApartAndItsNameDoesNot() throws IOException {
        Run run = run(
                "cases: [{input: q, attachments: data/red.png}, {input: q, attachments: data/img/blue.png}, {attachments: data/red.png}]");
        Attachment red = Attachment.of(Album.png("red"));
        assertThat(run.trials().map(trial -> trial.label().id()))
                .containsExactly(
                        Case.builder().input("q").attachment(red).build().id(),
                        Case.builder()
                                .input("q")
                                .attachment(Attachment.of(Album.png("blue")))
                                .build()
                                .id(),
                        Case.builder().attachment(red).build().id())
                .doesNotHaveDuplicates();
        album.write("other.jpg", Album.png("red"));
        String renamed =
                "cases: [{input: q, attachments: other.jpg}, {input: q, attachments: data/img/blue.png}, {attachments: other.jpg}]";
        assertThat(run(renamed).manifest().digests()).isEqualTo(run.manifest().digests());
        album.write("other.jpg", Album.png("pink"));
        assertThat(run(renamed).manifest().digests().get("dataset"))
                .isNotEqualTo(run.manifest().digests().get("dataset"));
    }

    @Test
    void recordedOutputsAreJoinedByInputAndImage() throws IOException {
        album.write("data/c.csv", "input,attachments,expected\nq,red.png,1\nq,img/blue.png,2\n");
        album.write("out.csv", "input,attachments,output\nq,img/blue.png,2\nq,red.png,1\n");
        album.eval(
                "target: {type: recorded, file: out.csv}\nsuites: [{name: s, cases: data/c.csv, graders: [equals]}]");
        assertThat(album.type(0, "run @eval.yaml")).contains("2/2");
    }

    @Test
    void checkFindsOnlyRealCopies() throws IOException {
        String question = "Which of these colours does the picture mostly have, in one word?";
        String eval = """
            target: {type: command, command: ["false"]}
            suites:
              - {name: dev, graders: [equals], cases: [{id: a, input: "%1$s", attachments: data/red.png, expected: red}]}
              - {name: held, kind: holdout, graders: [equals], cases: [{id: b, input: "%1$s", attachments: %2$s, expected: red}]}
            """;
        album.eval(eval.formatted(question, "secret.png"));
        assertThat(album.type(0, "check @eval.yaml --json")).doesNotContain("the same input", "of its wording");
        album.eval(eval.formatted(question, "data/red.png"));
        assertThat(album.type(1, "check @eval.yaml --json")).contains("the same input", "of its wording");
    }

    @Test
    void checkNamesNoFileOfAHoldout() throws IOException {
        album.eval(
                "target: {type: command, command: [cat]}\nsuites: [{name: h, kind: holdout, graders: [equals], cases: [{input: q, expected: x, attachments: hush.png}]}]");
        assertThat(album.type(2, "check @eval.yaml")).doesNotContain("hush");
    }

    @Test
    void movingACaseCopiesItsImageOnlyIntoAnotherFolder() throws IOException {
        album.write("data/a.csv", "input,attachments,id,expected\nq,red.png,r,x\nq,img/blue.png,b,x\np,,p,x\n");
        album.write("data/b.jsonl", "{\"input\": \"b\", \"expected\": \"x\"}\n");
        album.write("far/c.yaml", "- {input: c, expected: x}\n");
        album.eval("""
            target: {type: command, command: ["false"]}
            suites:
              - {name: a, graders: [equals], cases: data/a.csv}
              - {name: b, graders: [equals], cases: data/b.jsonl}
              - {name: c, graders: [equals], cases: far/c.yaml}
              - {name: d, graders: [equals], cases: far/d.csv, map: {attachments: []}}
            """);
        album.write("far/d.csv", "input,expected\nd,x\n");
        album.type(2, "cases move r @eval.yaml --to d --reason why");
        assertThat(album.folder().resolve("far/attachments")).doesNotExist();
        album.type(0, "cases move b @eval.yaml --to b --reason why");
        album.type(0, "cases move r @eval.yaml --to c --reason why");
        album.type(0, "cases retire b @eval.yaml --reason why");
        assertThat(album.folder().resolve("data/b.jsonl")).content().contains("img/blue.png");
        assertThat(album.imagesUnder("data")).containsExactly("a, b", "blue", "red");
        assertThat(album.imagesUnder("far")).containsExactly("red");
    }

    @Test
    void aCaseIsAddedWithTheImageThatTheRunStored() throws IOException {
        album.write("far/c.csv", "input,expected\nc,x\n");
        album.eval("""
            target: {type: command, command: [echo, "no"]}
            suites:
              - {name: a, graders: [equals], cases: [{id: r, input: q, expected: x, attachments: data/red.png}]}
              - {name: c, graders: [equals], cases: far/c.csv}
            """);
        album.type(1, "run @eval.yaml");
        album.write("data/red.png", Album.png("changed"));
        album.type(0, "cases add r @eval.yaml --to c --reason why");
        assertThat(album.imagesUnder("far")).containsExactly("red");
    }

    private List<String> outputs(String suite) throws IOException {
        return run(suite).trials().map(trial -> trial.output().text()).toList();
    }

    private Run run(String suite) throws IOException {
        return album.open()
                .run(
                        album.eval("suites: [{name: s, graders: [{type: equals, value: x}], " + suite + "}]")
                                .target(Album.READER, Album.ONE)
                                .build(),
                        new RunOptions().listener(new RunListener() {
                            @Override
                            public void warned(String warning) {
                                warnings.add(warning);
                            }
                        }));
    }
}
