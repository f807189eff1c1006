package io.trialgate.adapters.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.pages.Passages;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    private final Runs runs = new Runs();
    private final Suite abroad = Runs.suite(Case.of("abroad", "Do you ship to Norway?", "Not yet"));

    @Test
    void textStaysText() throws IOException {
        assertThat(runs.report(runs.awkward(), "html"))
                .containsOnlyOnce("</script>")
                .doesNotContain("<img", "<b>bold")
                .contains("default-src &#39;none&#39;");
    }

    @Test
    void aRegressionStandsBesideItsBaselinesOutputEvenIfItsSuiteWasRenamed() throws IOException {
        Suite renamed = Runs.suite(SuiteKind.REGRESSION, "old", Case.of("abroad", "Do you ship to Norway?", "Not yet"));
        for (Suite suite : List.of(abroad, renamed)) {
            Run before = runs.trialgate.run(Runs.eval(task -> "Not yet", suite).build());
            assertThat(regressed(new RunOptions().baseline(before)))
                    .containsPattern("(?s)<h3>Baseline.*?Output</dt><dd>Not yet<.*?<h3>This run.*?<dd>Worldwide<");
        }
    }

    @Test
    void anExportedBaselineHasNoOutputsAndThePageSaysSo(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("baseline.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            runs.trialgate.run(Runs.eval(task -> "Not yet", abroad).build()).export(out);
        }
        assertThat(regressed(new RunOptions().baseline(file))).contains("The baseline is not a run in this store");
    }

    @Test
    void regressionsBeyondThoseThatAnOutcomeNamesAreMarkedWhileTheBaselineIsThere(@TempDir Path folder)
            throws IOException {
        Suite faq = Runs.suite(Runs.numbered(70, i -> false));
        Path file = folder.resolve("baseline.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            runs.of(faq).export(out);
        }
        Run run = runs.trialgate.run(Runs.eval(task -> "no", faq).build(), new RunOptions().baseline(file));
        assertThat(runs.report(run, "html").split("<b>regressed</b>", -1)).hasSize(71);
        Files.delete(file);
        assertThat(runs.report(run, "html")).contains("70 cases did worse", "Only 50 of them are marked");
    }

    @Test
    void aLargeRunKeepsItsMostTellingTrialsAndSaysWhatItLeftOut() throws IOException {
        Run run = runs.of(
                Runs.suite(Runs.numbered(2600, i -> i >= 500)),
                Runs.suite(SuiteKind.REGRESSION, "late", Case.of("rare", "undecided", "x")),
                Runs.suite(SuiteKind.CRITICAL, "safety", Case.of("grave", "no", "yes")));
        String page = runs.report(run, "html");
        assertThat(page).contains("2,000 most important of 2,602 trials", "Left out: 500 passed, 102 failed.");
        assertThat(Stream.of("grave", "c500", "rare").map(id -> page.indexOf("</small>" + id)))
                .isSorted()
                .doesNotContain(-1);
    }

    @Test
    void longTextsKeepBothEndsAndThePageStaysSmall() throws IOException {
        String text = "start" + "x".repeat(9000) + "finish";
        Run run = runs.trialgate.run(Runs.eval(task -> text, Runs.suite(Runs.numbered(600, i -> true)))
                .build());
        assertThat(runs.report(run, "html"))
                .hasSizeLessThan(6_500_000)
                .contains("<dd>start", "characters left out", "finish</dd>", "most important of 600 trials");
    }

    @Test
    void aViolationComesBeforeTheGrades() {
        Trial trial = new Trial(
                1,
                Status.FAILED,
                List.of(new NamedGrade("f1", false, Grade.pass(0.5))),
                List.of(new Violation("forbidden_tool", "refund")),
                Effort.NONE);
        CaseLabel label = runs.mixed().trials().findFirst().orElseThrow().label();
        assertThat(Passages.findings(
                        new TrialRecord("s", label, trial, TrialRecord.Disclosure.SHOWN, null, Evidence.NONE)))
                .extracting(passage -> passage.label() + " " + passage.text())
                .containsExactly("Violation forbidden tool: refund", "Pass f1 (only reports), score 0.5");
    }

    private String regressed(RunOptions options) throws IOException {
        return runs.report(
                runs.trialgate.run(Runs.eval(task -> "Worldwide", abroad).build(), options), "html");
    }
}
