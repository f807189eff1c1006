package io.trialgate.adapters.report;

import static io.trialgate.adapters.report.Markdown.code;
import static io.trialgate.adapters.report.Markdown.prose;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.gate.StandingPhrases;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.CaseGroup;
import io.trialgate.pages.Variant;
import io.trialgate.ports.ComparisonView;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A comparison for a pull request or a CI job. It names cases, and holds none of their text. */
final class MarkdownComparison {
    private static final int MAX_CASES = 20;

    private record Column(String heading, String alignment, Function<Variant, String> cell) {}

    private static final String LEFT = "---";
    private static final String RIGHT = "---:";
    private static final List<Column> COLUMNS = List.of(
            new Column("No.", RIGHT, variant -> String.valueOf(variant.number())),
            new Column("Variant", LEFT, Variant::label),
            new Column("Place", LEFT, variant -> StandingPhrases.place(variant.standing())),
            new Column(
                    "Passed",
                    RIGHT,
                    variant -> ResultPhrases.passed(
                            variant.run().outcome(), variant.standing().figures())),
            new Column("Pass rate (95%)", LEFT, variant -> StandingPhrases.passRate(variant.standing())),
            new Column("vs best", LEFT, variant -> StandingPhrases.difference(variant.standing())),
            new Column("Cost", RIGHT, variant -> StandingPhrases.cost(variant.standing())),
            new Column("p50", RIGHT, variant -> StandingPhrases.time(variant.standing(), "latency_p50")),
            new Column("p95", RIGHT, variant -> StandingPhrases.time(variant.standing(), "latency_p95")),
            new Column("Gate", LEFT, variant -> Words.of(variant.run().outcome().decision())),
            new Column("Run", LEFT, variant -> variant.run().id()));

    private final List<Variant> variants;
    private final List<String> lines = new ArrayList<>();

    private MarkdownComparison(List<Variant> variants) {
        this.variants = variants;
    }

    static void write(ComparisonView comparison, Writer out) throws IOException {
        List<Variant> variants = Variant.of(comparison);
        MarkdownComparison report = new MarkdownComparison(variants);
        report.lines.add("## " + prose(Variant.evals(variants) + ":") + " " + Words.count(variants.size(), "variant")
                + " on " + Words.count(comparison.leaderboard().cases(), "case"));
        // A part at a time, as prose is cut at a length that a few long labels pass.
        report.paragraph(Stream.of(comparison.leaderboard().conclusion().split("; ", -1))
                .map(Markdown::prose)
                .collect(joining("; ")));
        Variant.caveats(comparison, variants).forEach(caveat -> report.paragraph("> " + prose(caveat)));
        report.standings();
        report.cases(CaseGroup.of(comparison.cases(), MAX_CASES));
        Markdown.write(report.lines, "trialgate compare -o compare.html", out);
    }

    private void standings() {
        List<Column> columns = COLUMNS.stream()
                .filter(column -> variants.stream()
                        .anyMatch(each -> !column.cell.apply(each).isEmpty()))
                .toList();
        paragraph(row(columns.stream().map(Column::heading)));
        lines.add(row(columns.stream().map(Column::alignment)));
        Variant.ranked(variants)
                .forEach(variant -> lines.add(row(columns.stream().map(column -> column.cell.apply(variant)))));
    }

    private void cases(List<CaseGroup> groups) {
        for (CaseGroup group : groups) {
            paragraph("### " + group.kind().title + ": " + Words.count(group.count(), "case"));
            if (group.kind() == CaseGroup.Kind.PASSED || group.shown().isEmpty()) {
                continue;
            }
            paragraph(row("Case", variants.stream().map(each -> String.valueOf(each.number()))));
            lines.add(row(LEFT, variants.stream().map(each -> LEFT)));
            for (ComparedCase each : group.shown()) {
                lines.add(row(
                        each.suite() + "/" + each.label().id(),
                        each.variants().stream().map(CaseGroup::result)));
            }
            if (group.count() > group.shown().size()) {
                paragraph("And " + Words.number(group.count() - group.shown().size()) + " more. "
                        + code("-o compare.html") + " shows more of them, with their outputs.");
            }
        }
    }

    private void paragraph(String line) {
        lines.add("");
        lines.add(line);
    }

    private static String row(String first, Stream<String> others) {
        return row(Stream.concat(Stream.of(first), others));
    }

    private static String row(Stream<String> cells) {
        return Markdown.row(cells.toArray(String[]::new));
    }
}
