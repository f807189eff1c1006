package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.health.Health;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.stream.IntStream;

/** A check's result for a person: the figures, a few findings of each kind, and the verdict last. */
final class CheckText {
    private static final int MOST_FINDINGS = 5;
    private static final int MOST_ROWS = 10;

    private final Terminal terminal;
    private final Health health;

    CheckText(Terminal terminal, Health health) {
        this.terminal = terminal;
        this.health = health;
    }

    void print() {
        terminal.line(health.eval() + "   dataset " + health.dataset().substring(0, 8) + "   evaluator "
                + health.evaluator().substring(0, 8));
        health.figures().forEach(this::print);
        health.groups().forEach(this::print);
        terminal.line("");
        health.notes().forEach(note -> terminal.line("Note: " + note));
        terminal.line(
                "Check: ",
                health.isSound() ? Decision.PASS : Decision.FAIL,
                health.isSound() ? "PASS" : "FAIL",
                ", " + health.summary());
    }

    private void print(FigureTable figures) {
        int columns = figures.columns().size();
        Table table = new Table(IntStream.range(0, columns)
                .mapToObj(column -> (figures.isNumeric(column) ? ">" : "") + figures.heading(column))
                .toArray(String[]::new));
        IntStream.range(0, Math.min(MOST_ROWS, figures.rows().size()))
                .forEach(row -> table.add(IntStream.range(0, columns)
                        .mapToObj(column -> figures.text(row, column))
                        .toArray(String[]::new)));
        terminal.line("");
        terminal.line(figures.heading());
        table.lines().forEach(line -> terminal.line("  " + line));
        more(figures.rows().size() - MOST_ROWS, "");
    }

    private void print(Health.Group group) {
        terminal.line("");
        terminal.line(
                "",
                group.open() > 0 ? Decision.FAIL : Decision.UNGATED,
                Words.of(group.check()),
                " (" + group.count() + "): " + group.check().advice());
        for (boolean accepted : new boolean[] {false, true}) {
            List<Finding> shown = group.listed().stream()
                    .filter(finding -> finding.isAccepted() == accepted)
                    .limit(MOST_FINDINGS)
                    .toList();
            shown.forEach(this::print);
            more((accepted ? group.accepted() : group.open()) - shown.size(), accepted ? " accepted" : "");
        }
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

    private void more(long left, String what) {
        if (left > 0) {
            terminal.line("  and " + Words.number(left) + " more" + what);
        }
    }
}
