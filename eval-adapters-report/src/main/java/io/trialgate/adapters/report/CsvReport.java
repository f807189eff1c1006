package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.Measurements;
import io.trialgate.pages.Passages;
import io.trialgate.pages.TextBudget;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.Passage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A header and a row for each trial, for a spreadsheet. */
final class CsvReport {
    private static final int MAX_SCORE_COLUMNS = 100;

    /** With the last message that is admitted, this stays within a cell's 32,000 characters. */
    private static final int MAX_CONVERSATION = 26_000;

    private static final int MAX_MESSAGE_LENGTH = 4000;

    private CsvReport() {}

    static void write(RunView run, Writer out) throws IOException {
        Map<String, Function<TrialRecord, String>> columns = columns(run);
        // Without the mark, Excel reads UTF-8 in the computer's own code page.
        out.write('\ufeff');
        CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(out);
        row(csv, columns.keySet().stream());
        for (Iterator<TrialRecord> trials = run.trials().iterator(); trials.hasNext(); ) {
            TrialRecord trial = trials.next();
            row(csv, columns.values().stream().map(column -> column.apply(trial)));
        }
        csv.flush();
    }

    private static void row(CsvWriter csv, Stream<String> cells) throws IOException {
        try {
            csv.writeRecord(cells.map(SafeText::cell).toList());
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static Map<String, Function<TrialRecord, String>> columns(RunView run) {
        Map<String, Function<TrialRecord, String>> columns = new LinkedHashMap<>();
        columns.put("suite", TrialRecord::suite);
        columns.put("case", row -> row.label().id());
        columns.put("trial", row -> Integer.toString(row.trial().number()));
        columns.put("status", row -> Words.of(row.status()));
        columns.put("critical", row -> Boolean.toString(row.label().critical()));
        columns.put("tags", row -> String.join(", ", row.label().tags()));
        columns.put("reason", TrialRecord::cause);
        columns.put(
                "violations",
                row -> row.trial().violations().stream().map(Violation::code).collect(joining(", ")));
        columns.put("input", CsvReport::input);
        columns.put(
                "expected",
                row -> row.testCase() == null ? "" : row.testCase().expected().text());
        columns.put("output", row -> row.output().text());
        columns.put(
                "withheld", row -> row.disclosure() == TrialRecord.Disclosure.SHOWN ? "" : Words.of(row.disclosure()));
        for (Timing timing : Timing.values()) {
            // The column of a time that is rarely measured would only move the others.
            if (timing == Timing.LATENCY
                    || run.outcome().suites().stream()
                            .anyMatch(suite -> suite.figures()
                                    .metric(timing.key() + "_p50")
                                    .isPresent())) {
                columns.put(
                        timing.key() + "_ms",
                        row -> Measurements.millis(timing, row.trial())
                                .map(String::valueOf)
                                .orElse(""));
            }
        }
        columns.put("retries", row -> Integer.toString(row.trial().effort().retries()));
        columns.put(
                "tokens",
                row -> Measurements.tokens(row.trial()).map(String::valueOf).orElse(""));
        columns.put("cost", row -> Measurements.cost(row.trial()).orElse(""));
        run.outcome().suites().stream()
                .flatMap(suite -> suite.byGrader().keySet().stream())
                .distinct()
                .limit(MAX_SCORE_COLUMNS)
                .forEach(grader -> columns.put("score:" + grader, row -> score(row.trial(), grader)));
        String state = state(run);
        columns.put("run", row -> run.id());
        columns.put("run_state", row -> state);
        return columns;
    }

    private static String state(RunView run) {
        if (run.stopped().isPresent()) {
            return "stopped";
        }
        return run.outcome().isEarly() ? "early" : run.outcome().partial() ? "partial" : "complete";
    }

    /** The input or, for a conversation, all its turns. */
    private static String input(TrialRecord row) {
        List<Passage> conversation = Passages.conversation(row);
        if (!conversation.isEmpty()) {
            return Passages.asText(new TextBudget(MAX_CONVERSATION, MAX_MESSAGE_LENGTH).fitConversation(conversation));
        }
        return row.testCase() == null ? "" : row.testCase().task().input().text();
    }

    private static String score(Trial trial, String grader) {
        for (NamedGrade each : trial.grades()) {
            if (each.grader().equals(grader) && each.grade().isResolved()) {
                return Words.decimal(BigDecimal.valueOf(each.grade().score()));
            }
        }
        return "";
    }
}
