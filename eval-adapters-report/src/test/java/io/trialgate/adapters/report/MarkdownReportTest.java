package io.trialgate.adapters.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.runtime.Suite;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;

class MarkdownReportTest {
    private static final List<Extension> FORGE = List.of(TablesExtension.create(), AutolinkExtension.create());
    private static final String CODE = "<code>[^<]*</code>";

    private final Runs runs = new Runs();

    @Test
    void leadsWithTheDecisionAndItsReasons() throws IOException {
        assertThat(runs.report(runs.mixed(), "markdown"))
                .startsWith("## demo: FAIL, 1 rule not met\n\n- **FAIL** faq: ")
                .contains("`faq/wrong`: `same: found no`", "| faq | regression | 3 | 1/3 | 33.3% (");
    }

    @Test
    void offersNoCommandForARunThatIsOnlyInMemory() throws IOException {
        assertThat(runs.report(runs.mixed(), "markdown")).doesNotContain("trialgate trials");
    }

    @Test
    void textMakesNoMarkupAndMentionsNobody() throws IOException {
        String html = render(runs.report(runs.awkward(), "markdown"));
        assertThat(html).contains("@octocat");
        assertThat(html.replaceAll(CODE, ""))
                .doesNotContain("<a", "<img", "<b>", "<em>", "<h1", "<pre", "</script", "@", "#", ":tada:", "www.");
    }

    @Test
    void anyMixOfMarksStaysText() {
        List<String> marks = List.of(
                "`", "\\", "|", " ", "\n", "*", "_", "~", "[", "](", ")", "<", ">", "!", "@", "#", "a", "www.", "://",
                ".com", "&", "$");
        Random random = new Random(4);
        for (int i = 0; i < 3000; i++) {
            String text = random.ints(1 + i % 12, 0, marks.size())
                    .mapToObj(marks::get)
                    .collect(joining());
            String prose = render("x " + Markdown.prose(text) + " x " + Markdown.code(text + "x"));
            assertThat(prose.replaceAll(CODE, "")).as(text).matches("<p>[^<@#]*</p>\n");
            String table = render("| h | h |\n| - | - |\n" + Markdown.row(text, "end"));
            assertThat(table.replaceAll(CODE, "")).as(text).containsPattern("<td>[^<@#]*</td>\n<td>end</td>");
        }
    }

    @Test
    void fitsAComment() throws IOException {
        Suite[] suites = IntStream.range(0, 150)
                .mapToObj(i -> Runs.suite(SuiteKind.REGRESSION, "s" + i, Case.of("語".repeat(1000), "x")))
                .map(suite -> suite.grader("g".repeat(60), "1", trial -> Grade.pass())
                        .grader("h".repeat(60), "1", trial -> Grade.pass()))
                .toArray(Suite[]::new);
        String report = runs.report(runs.of(suites), "markdown");
        assertThat(report.getBytes(UTF_8).length).isLessThan(65_536);
        assertThat(report).startsWith("## demo: FAIL").contains("The rest is left out");
    }

    static String render(String markdown) {
        return HtmlRenderer.builder()
                .extensions(FORGE)
                .build()
                .render(Parser.builder().extensions(FORGE).build().parse(markdown));
    }
}
