package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Response;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.Usage;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonReportTest {
    private final Runs runs = new Runs();
    private final Suite forty = Runs.suite(Runs.numbered(40, i -> i == 0));

    @Test
    void thePageMarksTheLeadersAndPutsDisagreementsFirst() throws IOException {
        String page = runs.comparison("html", runs.variant("right", Task::text, forty), weak());

        assertThat(page)
                .contains("Leader: right.")
                .containsPattern("(?s)<tr class=\"pass leader\">.*?right.*?<tr class=\"behind\">.*?weak")
                .containsSubsequence(
                        "Variants disagree <small>20 cases",
                        "</small>c20<",
                        "Output</dt><dd>q20<",
                        "Output</dt><dd>no idea<",
                        "same: found no idea",
                        "Every variant failed",
                        "</small>c0<",
                        "Every variant passed <small>19 cases")
                .doesNotContain("id=\"left-out\"");
    }

    @Test
    void markdownHasTheTableAndTheDisagreements() throws IOException {
        assertThat(runs.comparison("markdown", runs.variant("right", Task::text, forty), weak()))
                .startsWith("## demo: 2 variants on 40 cases\n\nLeader: right.\n")
                .containsSubsequence(
                        "| 1 | right | leader | 39/40 | 97.5% (",
                        "| 2 | weak | behind | 19/40 |",
                        "### Variants disagree: 20 cases",
                        "| faq/c20 | pass | fail |",
                        "### Every variant failed: 1 case")
                .doesNotContain("| Cost |");
    }

    @Test
    void thePlotUsesCostAndSaysWhatStandsInForIt() throws IOException {
        Run cheap = runs.variant("cheap", spending("0.002"), forty);
        Run dear = runs.variant("dear", spending("0.004"), forty);

        assertThat(runs.comparison("html", cheap, dear))
                .contains("Pass rate against cost", "for 1,000 trials: 2<", "for 1,000 trials: 4<", "x=\"50.0%\" y=\"")
                .doesNotContain("stand in", "logarithmic");
        assertThat(runs.comparison("html", cheap, runs.variant("dearest", spending("0.5"), forty)))
                .contains("(logarithmic)");
        assertThat(runs.comparison("html", cheap, runs.variant("unpriced", spending(null), forty)))
                .contains("Pass rate against tokens", "so tokens stand in for it");
    }

    @Test
    void variantsThatDidAlikeDoNotHideEachOther() throws IOException {
        Target.Answerer same = spending("0.002");
        assertThat(runs.comparison("html", runs.variant("one", same, forty), runs.variant("two", same, forty)))
                .contains("<circle cx=\"0\"", "<circle cx=\"-21\"");
    }

    @Test
    void aCellShowsTheWorstOfSeveralTrials() throws IOException {
        Suite thrice = Runs.suite(Case.of("c", "yes", "yes")).trials(3);
        AtomicInteger calls = new AtomicInteger();
        Run flaky = runs.variant("flaky", task -> calls.incrementAndGet() == 2 ? "once wrong" : "yes", thrice);

        assertThat(runs.comparison("html", runs.variant("steady", Task::text, thrice), flaky))
                .contains(">3/3</a>", ">2/3</a>", "2 of 3 passed", "<dd>once wrong<");
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "markdown"})
    void whatOneRunWithholdsIsWithheldOfAll(String format) throws IOException {
        Case.Builder secret = Case.builder().id("secret").input("HIDDEN in").expected("HIDDEN key");
        Case held = Case.of("held", "HIDDEN question", "HIDDEN answer");
        Run open = runs.variant(
                "open", Task::text, Runs.suite(secret.build()), Runs.suite(SuiteKind.REGRESSION, "kept", held));
        secret.governance(new Governance(null, null, null, "restricted", null, null, null, AcceptedFindings.NONE));
        Run closed = runs.variant(
                "closed", Task::text, Runs.suite(secret.build()), Runs.suite(SuiteKind.HOLDOUT, "kept", held));

        assertThat(List.of(runs.comparison(format, open, closed), runs.comparison(format, closed, open)))
                .allSatisfy(
                        report -> assertThat(report).contains("secret", "held").doesNotContain("HIDDEN"));
    }

    @Test
    void labelsAndOutputsStayText() throws IOException {
        Run[] awkward = runs.awkwardVariants();

        assertThat(runs.comparison("html", awkward))
                .containsOnlyOnce("</script>")
                .doesNotContain("<img", "<b>bold", "\033");
        assertThat(MarkdownReportTest.render(runs.comparison("markdown", awkward))
                        .replaceAll("<code>[^<]*</code>", ""))
                .doesNotContain("<a", "<img", "<b>", "<em>", "<h1", "<pre", "</script", "@", ":tada:", "www.");
    }

    @Test
    void aLargeComparisonKeepsItsDisagreementsAndSaysWhatItLeftOut() throws IOException {
        Suite many = Runs.suite(Runs.numbered(2000, i -> false));
        String essay = "word ".repeat(4000);
        String page = runs.comparison(
                "html",
                runs.variant("right", Task::text, many),
                runs.variant("wordy", task -> number(task) < 1400 ? task.text() : essay, many));

        assertThat(page)
                .hasSizeLessThan(6_000_000)
                .contains(
                        "keeps 500 of 2,000 cases",
                        "Variants disagree: 100. Every variant passed: 1,400.",
                        "</small>c1400<")
                .contains("characters left out", "same: found word")
                .doesNotContain("</small>c0<");
    }

    @Test
    void aHundredVariantsFitAComment() throws IOException {
        Run[] many = IntStream.range(0, 100)
                .mapToObj(i -> runs.variant(i + "長".repeat(190), Task::text, forty))
                .toArray(Run[]::new);
        assertThat(runs.comparison("markdown", many).getBytes(UTF_8).length).isLessThan(65_000);
        assertThat(runs.comparison("html", many)).contains("keeps 30 of 40 cases");
    }

    @Test
    void runsThatShareNoCaseStillHaveAPage() throws IOException {
        Run other = runs.variant("other", Task::text, Runs.suite(Case.of("else", "a", "a")));
        assertThat(runs.comparison("html", weak(), other))
                .contains("share no case")
                .doesNotContain("id=\"grid\"");
    }

    @Test
    void aFilesExtensionChoosesTheFormat(@TempDir Path folder) {
        var comparison = runs.trialgate.compare(List.of(weak(), weak()));
        comparison.report(folder.resolve("compare.md"));

        assertThat(folder.resolve("compare.md")).content().startsWith("## demo");
        assertThatThrownBy(() -> comparison.report(folder.resolve("compare.csv")))
                .hasMessageContaining("csv cannot show a comparison");
    }

    private Run weak() {
        return runs.variant("weak", task -> number(task) < 20 ? task.text() : "no idea", forty);
    }

    private static int number(Task task) {
        return Integer.parseInt(task.text().substring(1));
    }

    private static Target.Answerer spending(@Nullable String cost) {
        return task -> Response.of(task.text())
                .withUsage(new Usage(10, 0, 0, 5, cost == null ? null : new BigDecimal(cost), null));
    }
}
