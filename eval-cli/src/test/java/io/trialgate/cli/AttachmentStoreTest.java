package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.reflect.Reflection;
import io.trialgate.domain.message.Attachment;
import io.trialgate.domain.value.Sha256;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Pile;
import io.trialgate.runtime.Purge;
import io.trialgate.runtime.Purged;
import io.trialgate.runtime.ReviewOptions;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import io.trialgate.store.MemoryStore;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttachmentStoreTest {
    private static final String CASES = """
        suites:
          - {name: dev, graders: [equals], cases: [{id: plain, input: q, attachments: grey.png, expected: grey}]}
          - name: s
            %s
            graders: [equals, {type: rubric, rubric: Apt}]
            cases:
              - {id: r, input: q, attachments: red.png, expected: red}
              - {id: b, input: q, attachments: blue.png, expected: blue}
              - {id: b2, input: p, attachments: blue.png, expected: blue}
        """;

    private Album album;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        album = new Album(folder);
        album.images("red", "blue", "grey");
    }

    @Test
    void theyAreStoredOnceAndSealed() throws IOException {
        run("");
        run("").requirePass();
        assertThat(album.imagesUnder("store")).containsExactly("blue", "grey", "red");
        album.type(0, "store copy @store @copy");
        assertThat(album.imagesUnder("copy")).containsExactly("blue", "grey", "red");

        album.eval(
                "target: {type: command, command: [echo, ok], identity: {v: 1}}\nsuites: [{name: s, graders: [equals], cases: [{input: q, attachments: red.png, expected: ok}]}]");
        album.type(0, "run @eval.yaml");
        album.type(0, "promote latest --approver ana");
        album.type(0, "verify @eval.yaml");
        String blob = "attachments/" + Sha256.of(Album.png("red"));
        Files.delete(album.folder().resolve("store/" + blob));
        assertThat(album.type(1, "audit")).contains(blob + " is missing");
        album.write("store/" + blob, Album.png("rod"));
        assertThat(album.type(1, "audit")).contains(blob + " has changed");
        assertThat(album.type(1, "verify @eval.yaml")).contains(blob);
        assertThat(album.type(1, "promote latest --approver ana")).contains(blob);
    }

    @ParameterizedTest
    @ValueSource(strings = {"keep: grades", "provenance: {retain_until: 2001-01-01}"})
    void theyAreNotStoredWithoutTheirCases(String protection) throws IOException {
        assertThat(Talks.statuses(run(protection))).contains(protection.startsWith("keep") ? "r passed" : "r not_run");
        assertThat(album.imagesUnder("store")).containsExactly("grey");
        album.type(0, "audit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: holdout", "provenance: {sensitivity: restricted}"})
    void theyAreWithheldWithTheirCases(String protection) throws IOException {
        run(protection);
        String printed = album.type(0, "report --format html")
                + album.type(0, "trials --json")
                + album.type(0, "trials --case r");
        assertThat(printed)
                .contains(Album.dataUrl("grey"))
                .doesNotContain(
                        Album.dataUrl("red"), Sha256.of(Album.png("red")).substring(0, 12));
        album.type(0, "export --cases @out");
        album.type(0, "review --sample 5 --export @out/sheet.csv");
        assertThat(album.imagesUnder("out")).containsExactly("grey");
    }

    @Test
    void aPurgeTakesThoseThatNoOtherCaseHas() throws IOException {
        run("");
        run("");
        assertThat(album.type(0, "purge --case r --dry-run")).contains("1 attachment");
        assertThat(album.imagesUnder("store")).contains("red");
        album.type(0, "purge --case r");
        assertThat(album.type(0, "purge --case b")).contains("Kept 1 attachment", "s/b2");
        assertThat(album.imagesUnder("store")).containsExactly("blue", "grey");
        album.type(0, "purge --case b2");

        assertThat(Talks.statuses(run(""))).contains("r passed", "b passed");
        assertThat(album.imagesUnder("store")).containsExactly("grey");
        album.type(0, "audit");
    }

    @Test
    void aPurgeSparesWhatARunBeginsToUseMeanwhile() throws IOException {
        Store store = new MemoryStore();
        Trialgate running = Trialgate.builder().store(store).build();
        running.run(eval("").build());
        Eval other = album.eval(
                        "suites: [{name: t, graders: [equals], cases: [{input: z, attachments: red.png, expected: red}]}]")
                .target(Album.READER, Album.ONE)
                .build();
        Store overtaken = Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
            if (method.getName().equals("delete") && arguments[0].toString().startsWith("attachments/")) {
                running.run(other).requirePass();
            }
            return method.invoke(store, arguments);
        });

        Purged purged = Trialgate.builder().store(overtaken).build().purge(Purge.ofCase("r"));

        assertThat(purged.attachments()).isOne();
        assertThat(store.get("attachments/" + Sha256.of(Album.png("red")))).hasValue(Album.png("red"));
    }

    @Test
    void storedCasesOutliveTheirFiles() throws IOException {
        Run first = run("");
        album.type(0, "export --cases @out");
        album.write("red.png", Album.png("pink"));
        Run exported = album.open()
                .run(Eval.builder("e")
                        .target(Album.READER, Album.ONE)
                        .suite(Suite.regression("s")
                                .cases(album.folder().resolve("out/s.jsonl"))
                                .grader(Graders.equalTo()))
                        .build());
        assertThat(Talks.statuses(exported)).containsExactly("r passed", "b passed", "b2 passed");
        album.open().run(eval("").casesFrom(first).build()).requirePass();
    }

    @Test
    void anotherImageIsAnotherTestToADiffAndARegrade() throws IOException {
        Run first = run("");
        album.open().regrade(first, eval("").build()).requirePass();
        album.write("red.png", Album.png("pink"));
        assertThat(Talks.statuses(album.open().regrade(first, eval("").build())))
                .contains("r not_run", "b passed");
        run("");
        assertThat(album.type(0, "diff " + first.id()))
                .contains("attachments", Attachment.of(Album.png("pink")).fileName());
    }

    @Test
    void aBaselinePairsOnlyTheSameImage() throws IOException {
        String eval = """
       target: {type: recorded}
       suites: [{name: s, graders: [equals], cases: [{id: r, input: q, attachments: %s.png, expected: a, output: %s}]}]
       gate: [{metric: pass_rate, max_drop: 0}]
       """;
        String first =
                album.open().run(album.eval(eval.formatted("red", "a")).build()).id();
        album.eval(eval.formatted("red", "b"));
        album.type(Exit.NO, "run @eval.yaml --baseline " + first);
        assertThat(album.type(0, "report --format html"))
                .containsSubsequence("id=\"regress", Album.dataUrl("red"), "<h3>Baseline");
        album.eval(eval.formatted("blue", "b"));
        assertThat(album.type(Exit.INCONCLUSIVE, "run @eval.yaml --baseline " + first))
                .contains("changed");
    }

    @Test
    void aSheetNamesTheFilesThatAreWrittenBesideIt() throws IOException {
        run("");
        assertThat(album.type(0, "review --sample 5 --export @out/sheet.csv")).contains("sheet-attachments");
        assertThat(album.imagesUnder("out/sheet-attachments")).containsExactly("blue", "red");
        assertThat(album.folder().resolve("out/sheet.csv"))
                .content()
                .contains("[attachment 1] sheet-attachments/"
                        + Attachment.of(Album.png("red")).fileName());
    }

    @Test
    void aSheetThatIsWrittenAgainLeavesNoWithheldFileBesideIt() throws IOException {
        run("");
        album.type(0, "review --sample 5 --export @out/sheet.csv");
        Path own = album.write("out/sheet-attachments/notes.txt", "mine");
        Files.delete(album.folder().resolve("out/sheet.csv"));
        album.type(0, "purge --case r");

        album.type(0, "review --sample 5 --export @out/sheet.csv");

        assertThat(album.imagesUnder("out")).containsExactly("blue");
        assertThat(own).exists();
    }

    @Test
    void aTrialWhoseImageIsGoneCannotBeLabelled() throws IOException {
        run("");
        MoreFiles.deleteRecursively(album.folder().resolve("store/attachments"));
        Pile pile = album.open().reviews(album.open().find("latest")).pile(new ReviewOptions("ana").sample(5));
        assertThat(pile.next("").orElseThrow().choices()).isEmpty();
    }

    @Test
    void aReportShrinksImagesKeepsToItsSizeAndHoldsNoPdf() throws IOException {
        Random random = new Random(7);
        BufferedImage noise = new BufferedImage(900, 700, BufferedImage.TYPE_INT_RGB);
        noise.setRGB(0, 0, 900, 700, random.ints(900 * 700).toArray(), 0, 900);
        ImageIO.write(noise, "png", album.folder().resolve("noise.png").toFile());
        album.write("paper.pdf", "%PDF-1.7");
        album.write("damaged.png", Arrays.copyOf(Album.png("x"), 200_000));
        album.open()
                .run(album.eval(
                                "suites: [{name: s, trials: 50, graders: [equals], cases: [{input: q, expected: x, attachments: [noise.png, paper.pdf, damaged.png]}]}]")
                        .target(Target.of(task -> "y"), Album.ONE)
                        .build());
        assertThat(album.type(0, "report --format html"))
                .contains(
                        "<img src=\"data:image/jpeg;base64,",
                        ".pdf, 1 kB. It is not shown here; 'trialgate export --cases DIR' writes it",
                        ".png, 200 kB. It is not shown")
                .doesNotContain("application/pdf", "data:image/png")
                .hasSizeLessThan(2_500_000);
    }

    private Run run(String protection) throws IOException {
        return album.open()
                .run(
                        eval(protection).build(),
                        protection.contains("holdout") ? new RunOptions().holdout() : new RunOptions());
    }

    private Eval.Builder eval(String protection) throws IOException {
        return album.eval(CASES.formatted(protection))
                .target(Album.READER, Album.ONE)
                .judge(Album.seeing(Talks.judge(text -> true)), Album.ONE);
    }
}
