package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.trialgate.domain.Status;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

/**
 * Every page, report and reading command, on a store whose latest run uses every feature. To look at the pages, keep the
 * folder with {@code -Djunit.jupiter.tempdir.cleanup.mode.default=never}.
 */
class EveryFeatureTest {
    private static final String BUILD_2 = "--set target.identity.build=2 --set target.url=http://127.0.0.1:PORT/desk/2";

    @TempDir
    static Path folder;

    private static LibraryDesk desk;
    private static String baseline = "";

    @BeforeAll
    static void runReviewPromoteAndPurge() throws Exception {
        desk = new LibraryDesk();
        for (String file : List.of("eval.yaml", "loans.sql")) {
            String text = Resources.toString(Resources.getResource(Main.class, "every-feature/" + file), UTF_8);
            Files.writeString(folder.resolve(file), text.replace("PORT", "" + desk.port()));
        }
        Files.writeString(
                folder.resolve("labels.csv"),
                "input,output,label\nHello,Go away.,pass\n" + "Hello,Welcome.,pass\nHello,Go away.,fail\n".repeat(10));
        type(0, "calibrate @eval.yaml --grader polite --labels @labels.csv");
        baseline = type(3, "run @eval.yaml --holdout --json").json().get("run").text();
        type(0, "promote latest --approver ana --override first --expires 2999-01-01");
        type(0, "revoke latest --by ana --reason replaced");
        type(1, "check @eval.yaml -o @check.html");

        type(1, "run @eval.yaml --holdout --baseline BASELINE " + BUILD_2);
        type(0, "review --reviewer ana --export @sheet.csv");
        String item = rows(Files.readString(folder.resolve("sheet.csv"))).stream()
                .filter(row -> row.getField("input").contains("story"))
                .findFirst()
                .orElseThrow()
                .getField("item");
        Files.writeString(folder.resolve("sheet.csv"), "item,label,note\n" + item + ",fail,Too formal.\n");
        type(0, "review --reviewer ana --import @sheet.csv");
        type(0, "review --reviewer ben --import @sheet.csv");
        type(1, "gate");
        type(0, "promote latest --approver ben --override urgent --expires 2999-01-01 --accept renew");
        type(0, "purge --case card --reason asked");
    }

    @AfterAll
    static void stop() {
        desk.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            list                         | 0 | promoted
            show                         | 1 | duplicate
            show --by tag                | 1 | visits
            show --by grader             | 1 | quality.tone
            show --manifest              | 0 | price
            trials                       | 0 | pending_review
            trials --case renew          | 0 | renew
            trials --case stories        | 0 | Too formal.
            trials --case card           | 0 | purged
            diff BASELINE                | 0 | parking
            review --status              | 0 | waiting
            agreement latest             | 0 | 2
            calibrate --list             | 0 | 21
            exposures                    | 0 | unseen
            audit                        | 0 | head
            audit latest                 | 0 | urgent
            verify @eval.yaml            | 1 | revoked
            verify @eval.yaml BUILD_2    | 0 | ben
            check @eval.yaml             | 1 | hours
            export -o @baseline.json     | 0 | baseline.json
            history -o @again.html       | 0 | library
            purge latest --dry-run       | 0 | questions
            """)
    void aCommandSaysItInTextAndInJson(String line, int exit, String part) throws Exception {
        Typed text = type(exit, line);
        assertThat(text.out() + text.err()).containsIgnoringCase(part).doesNotContainPattern("\\bnull\\b");
        String json = type(exit, line + " --json").out();
        assertThat(json).containsIgnoringCase(part);
        for (String value :
                line.matches("list|trials.*|exposures") ? json.lines().toList() : List.of(json)) {
            assertThat(Json.parse(value).isObject()).isTrue();
        }
    }

    @Test
    void theCsvHasEveryStatusAndWhatEachTrialCost() throws IOException {
        List<NamedCsvRecord> rows = rows(page("report -o", "report.csv"));
        assertThat(rows).hasSize(26);
        assertThat(rows.stream().map(row -> row.getField("status")).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Status.values()).map(Words::of).toList());
        // The target's 120 and 30 tokens, its tools, and two judges' 3 and 1.
        assertThat(rows.get(0).getField("cost")).isEqualTo("0.001194");
    }

    @Test
    void theJunitXmlCountsWhatItHolds() throws Exception {
        String counts =
                "concat(count(//testcase[@time]), count(//failure) = /*/@failures, count(//error) = /*/@errors)";
        assertThat(XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(counts, new InputSource(new StringReader(page("report -o", "junit.xml")))))
                .isEqualTo("26truetrue");
    }

    @ParameterizedTest
    @CsvSource({"report.html", "report.md"})
    void aReportShowsEachFeature(String file) throws IOException {
        assertThat(page("report -o", file))
                .contains("duplicate side effect", "quality.tone", "visits", "gap to", "corrected", "cost", baseline);
    }

    @Test
    void theHistoryChartsEachPartOfTheCostAndShowsTheReleases() throws IOException {
        assertThat(page("history -o", "history.html"))
                .contains("cost of questions", "cost_target of questions", "cost_judge of questions")
                .contains("cost_tools of questions", "Revoked", "override until 2999-01-01")
                .doesNotContain("cost_judge of renewals", "error_rate of renewals");
    }

    @Test
    void theChecksPageHasItsFindings() throws IOException {
        assertThat(presentable(Files.readString(folder.resolve("check.html")))).contains("hours", "At nine.", "visits");
    }

    @Test
    void theReviewPageShowsATrialWithItsToolCalls() throws Exception {
        try (Reviewing review = Reviewing.start(folder.resolve("store"))) {
            Value item = review.post("/next", Map.of()).get("item");
            assertThat(item.get("rubric").text()).contains("Would a child understand it?");
            assertThat(review.send("/text", Map.of("key", item.get("key")))).contains("Where are the comics?", "renew");
        }
    }

    private static String page(String command, String file) throws IOException {
        type(0, command + " @" + file);
        String page = Files.readString(folder.resolve(file));
        assertThat(page).as("the purged case's text").doesNotContain("Ada Example");
        return presentable(page);
    }

    private static Typed type(int exit, String line) {
        String[] words = line.replace("BUILD_2", BUILD_2)
                .replace("BASELINE", baseline)
                .replace("PORT", "" + desk.port())
                .replace("@", folder + "/")
                .split(" ", -1);
        Typed typed = Typed.command(folder.resolve("store"), false, words);
        assertThat(typed.exit()).as("%s\n%s%s", line, typed.out(), typed.err()).isEqualTo(exit);
        presentable(typed.out() + typed.err());
        return typed;
    }

    /** Checks that it holds no text of a holdout or a restricted case, and nothing that Java printed by mistake. */
    private static String presentable(String shown) {
        assertThat(shown).doesNotContain("hush", "NaN", "Infinity", "Optional[", "Exception");
        return shown;
    }

    private static List<NamedCsvRecord> rows(String csv) {
        return CsvReader.builder().ofNamedCsvRecord(csv.substring(1)).stream().toList();
    }
}
