package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A check's result for a person: the figures, a few findings of each kind, and the verdict last. */
final class CheckText {
    private static final int MAX_FINDINGS = 5;
    private static final int MAX_ROWS = 10;
    private static final int MAX_LABELS = 6;
    private static final int MAX_LABEL_LENGTH = 30;

    private final Terminal terminal;
    private final CheckReport health;

    CheckText(Terminal terminal, CheckReport health) {
        this.terminal = terminal;
        this.health = health;
    }

    void print(@Nullable Path page) {
        terminal.line(health.eval() + "   dataset " + health.dataset().substring(0, 8) + "   evaluator "
                + health.evaluator().substring(0, 8));
        terminal.line("");
        terminal.line("Coverage");
        Map<Boolean, List<FigureTable>> figures = health.figures().stream()
                .collect(Collectors.partitioningBy(table -> table.name().startsWith("coverage_by_")));
        figures.getOrDefault(true, List.of()).forEach(this::printBriefly);
        figures.getOrDefault(false, List.of()).forEach(this::print);
        List<CheckReport.Group> groups = health.first(MAX_FINDINGS).groups();
        groups.forEach(this::print);
        terminal.line("");
        health.notes().forEach(note -> terminal.line("Note: " + note));
        terminal.line(
                "Check: ",
                health.isSound() ? Decision.PASS : Decision.FAIL,
                health.isSound() ? "PASS" : "FAIL",
                ", " + health.summary());
        if (page != null) {
            terminal.line("Wrote " + page);
        } else if (groups.stream().anyMatch(group -> group.unlisted() > 0)) {
            terminal.line("Next: add -o check.html or --json to see more of them");
        }
    }

    private void printBriefly(FigureTable coverage) {
        int rows = coverage.rows().size();
        terminal.line(String.format("  %-13s", coverage.heading(0))
                + IntStream.range(0, Math.min(MAX_LABELS, rows))
                        .mapToObj(row ->
                                Words.shorten(coverage.text(row, 0), MAX_LABEL_LENGTH) + " " + coverage.text(row, 1))
                        .collect(Collectors.joining(" · ", "", rows > MAX_LABELS ? " · …" : "")));
    }

    private void print(FigureTable figures) {
        int columns = figures.columns().size();
        Table table = new Table(IntStream.range(0, columns)
                .mapToObj(column -> (figures.isNumeric(column) ? ">" : "") + figures.heading(column))
                .toArray(String[]::new));
        IntStream.range(0, Math.min(MAX_ROWS, figures.rows().size()))
                .forEach(row -> table.add(IntStream.range(0, columns)
                        .mapToObj(column -> figures.text(row, column))
                        .toArray(String[]::new)));
        terminal.line("");
        terminal.line(figures.heading());
        table.lines().forEach(line -> terminal.line("  " + line));
        more(figures.rows().size() - MAX_ROWS);
    }

    private void print(CheckReport.Group group) {
        terminal.line("");
        terminal.line(
                "",
                group.open() > 0 ? Decision.FAIL : Decision.UNGATED,
                Words.of(group.check()),
                " (" + group.count() + "): " + group.check().advice());
        group.listed().forEach(this::print);
        more(group.unlisted());
    }

    private void print(Finding finding) {
        String place = finding.location().toString();
        terminal.line("  " + finding.subject() + ": " + finding.detail() + (place.isEmpty() ? "" : " (" + place + ")"));
        if (finding.isAccepted()) {
            terminal.line("    accepted: " + finding.accepted());
        } else if (!finding.excerpt().isEmpty()) {
            terminal.line("    " + finding.excerpt());
        }
    }

    private void more(long left) {
        if (left > 0) {
            terminal.line("  and " + Words.number(left) + " more");
        }
    }
}
