package io.trialgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest {
    private static final String EXAMPLE = "../examples/recorded/eval.yaml";

    @TempDir
    Path folder;

    @BeforeEach
    void compareTwoBuilds() {
        type("run", EXAMPLE, "--set", "target.file=earlier.jsonl", "--set", "gate.0.min=0.7");
        type("run", EXAMPLE, "--baseline", "latest");
    }

    @Test
    void aComparisonIsWrittenBesideItsTableOrInItsPlace() throws Exception {
        String first = type("run", EXAMPLE, "--label", "older", "--set", "target.file=earlier.jsonl", "--json")
                .json()
                .get("run")
                .text();
        type("run", EXAMPLE, "--label", "newer");
        Path page = folder.resolve("compare.html");

        assertThat(type("compare", first, "latest", "-o", page.toString(), "--json")
                        .json()
                        .fields())
                .containsKey("leaders");
        assertThat(page).content().contains("<bdi>older</bdi>", "Sale items are final.", "There is nothing to plot");
        assertThat(type("compare", first, "latest", "--format", "markdown").out())
                .startsWith("## shop-support: 2 variants");
    }

    @Test
    void aReportThatCannotBeWrittenIsRefusedBeforeAnyVariantRuns() {
        String matrix = "--set=matrix={concurrency: [1, 2]}";
        String before = type("list").out();

        assertThat(type("compare", EXAMPLE, matrix, "-o", "compare.csv").err())
                .contains("csv cannot show a comparison");
        assertThat(type("compare", EXAMPLE, matrix, "-o", "compare.txt").err()).contains("does not say which format");
        assertThat(type("compare", EXAMPLE, matrix, "-o", folder.toString()).err())
                .contains("is a folder");
        assertThat(type("compare", EXAMPLE, matrix, "--format", "html", "--json")
                        .exit())
                .isEqualTo(2);
        assertThat(type("list").out()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "a/page.HTML, we do not ship to Norway yet",
        "summary.md, **Regressed** in `answers`: `abroad`",
        "junit.xml, <testsuites",
        "trials.csv, '\"suite\",\"case\"'"
    })
    void theFormatFollowsFromTheExtension(String name, String content) {
        assertThat(type("report", "-o", folder.resolve(name).toString()).out()).startsWith("Wrote ");
        assertThat(folder.resolve(name)).content(UTF_8).contains(content);
    }

    @Test
    void withNoFileItIsPrinted() throws Exception {
        Typed printed = type("report");
        assertThat(printed.out()).startsWith("## shop-support: PASS\n");
        assertThat(type("report", "--json").json().get("report").text()).isEqualTo(printed.out());
        assertThat(type("report", "latest", "--format", "csv").out()).hasLineCount(17);
    }

    @Test
    void aFormatThatIsUnknownOrNotImpliedIsRefused() {
        Path file = folder.resolve("report.txt");
        assertThat(type("report", "-o", file.toString()).err()).contains("give --format csv|html|junit|markdown");
        Typed misspelt = type("report", "--format", "htlm", "-o", file.toString());
        assertThat(misspelt.err()).contains("did you mean 'html'?");
        assertThat(misspelt.exit()).isEqualTo(2);
        assertThat(file).doesNotExist();
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
