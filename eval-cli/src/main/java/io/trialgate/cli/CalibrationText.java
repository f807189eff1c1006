package io.trialgate.cli;

import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Confusion;
import io.trialgate.domain.agreement.Figure;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.gate.JudgePhrases;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.CalibrationResult;
import java.util.List;
import java.util.stream.Stream;

/** A calibration, to be read in five seconds: the matrix, the figures, and where judge and people differ. */
record CalibrationText(Terminal terminal, CalibrationResult result) {
    private static final int MAX_DISAGREEMENTS = 10;

    void print() {
        Scorecard scorecard = result.scorecard();
        terminal.line(result.stored()
                        .map(stored -> "judge " + stored.judge().substring(0, 8) + "   ")
                        .orElse("")
                + JudgePhrases.size(scorecard));
        terminal.paragraph(matrix(scorecard.confusion()).lines());
        Table figures = new Table("figure", "value (95%)");
        scorecard.figures().forEach((figure, estimate) -> figures.add(figure.title(), JudgePhrases.figure(estimate)));
        terminal.paragraph(figures.lines());
        if (scorecard.measure(Figure.KAPPA, null).isEmpty()) {
            terminal.paragraph(List.of(
                    "note  every label is the same, so this cannot tell the judge from one that always says so"));
        }
        printDisagreements();
        if (!result.earlier().isEmpty()) {
            terminal.paragraph(List.of("Earlier, of this judge:"));
            result.earlier().forEach(earlier -> terminal.line("  · " + JudgePhrases.line(earlier)));
        }
        terminal.paragraph(List.of(result.stored()
                .map(stored -> "Stored as " + JudgePhrases.origin(stored) + ". Runs are now decided with it.")
                .orElse("Not stored: verdicts that were made elsewhere calibrate no judge of an eval.")));
    }

    private static Table matrix(Confusion confusion) {
        Table table = new Table(Stream.concat(
                        Stream.of("people ↓  judge →"),
                        confusion.verdicts().stream().map(verdict -> ">" + verdict.title()))
                .toArray(String[]::new));
        for (Answer label : confusion.labels()) {
            table.add(Stream.concat(
                            Stream.of(label.title()),
                            confusion.verdicts().stream().map(verdict -> Words.number(confusion.count(label, verdict))))
                    .toArray(String[]::new));
        }
        return table;
    }

    private void printDisagreements() {
        List<Judgement> items = result.disagreements();
        if (items.isEmpty()) {
            return;
        }
        Table table = new Table("disagreement", "people", "judge");
        items.stream()
                .limit(MAX_DISAGREEMENTS)
                .forEach(item -> table.add(
                        item.id(), item.label().title(), item.verdict().title()));
        terminal.paragraph(table.lines());
        if (items.size() > MAX_DISAGREEMENTS) {
            terminal.line("and " + Words.number(items.size() - MAX_DISAGREEMENTS) + " more; --json gives all");
        }
    }
}
