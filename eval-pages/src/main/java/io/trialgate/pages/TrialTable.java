package io.trialgate.pages;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.RunView;
import io.trialgate.support.page.Passage;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The trials that the page shows, most severe first, and a count of the others. */
final class TrialTable {
    private static final int MAX_TEXT = 6_000_000;
    private static final int MAX_TAGS = 200;

    private final Outcome outcome;
    private final List<TrialRow> rows;
    private final BaselineTrials baseline;

    TrialTable(RunView run, Collection<TrialSelection.Pick> picks, Previews previews) {
        this.outcome = run.outcome();
        this.rows = read(run, picks, previews).stream()
                .sorted(Comparator.comparingInt(TrialTable::severity)
                        .thenComparingLong(row -> row.pick().position()))
                .toList();
        this.baseline =
                new BaselineTrials(run, rows.stream().map(TrialRow::pick).toList(), previews);
    }

    BaselineTrials baseline() {
        return baseline;
    }

    /** How many cases did worse than in the baseline. */
    long regressed() {
        return outcome.suites().stream()
                .mapToLong(suite -> suite.baseline() == null
                        ? 0
                        : suite.baseline().regressed().count())
                .sum();
    }

    /** How many of them are marked here. */
    long regressedShown() {
        return rows.stream().filter(row -> row.pick().isFirstRegressedTrial()).count();
    }

    List<TrialRow> rows() {
        return rows;
    }

    /** The most severe trial of a case, if it has one here. A null suite is any suite. */
    Optional<TrialRow> find(@Nullable String suite, String id) {
        return rows.stream()
                .filter(row -> row.label().id().equals(id)
                        && (suite == null || suite.equals(row.pick().key().suite())))
                .findFirst();
    }

    /** The marks that some row has, in the order of a menu. */
    List<String> marks() {
        Set<String> used = rows.stream()
                .flatMap(row -> Stream.of(row.marks().split(" ", -1)))
                .collect(Collectors.toSet());
        return Stream.concat(
                        Stream.of("failing", "unresolved", "critical", "regressed"),
                        Stream.of(Status.values()).map(Words::of))
                .filter(used::contains)
                .toList();
    }

    static String menuName(String mark) {
        return switch (mark) {
            case "failing" -> "Any failure";
            case "unresolved" -> "Any unresolved";
            default -> Passage.labelOf(mark);
        };
    }

    List<String> tags() {
        return rows.stream()
                .flatMap(row -> row.label().tags().stream())
                .distinct()
                .sorted()
                .limit(MAX_TAGS)
                .toList();
    }

    /** Such as "98,000 passed, 12 failed"; empty if every trial is here. */
    String leftOut() {
        StringJoiner missing = new StringJoiner(", ");
        for (Status status : Status.values()) {
            long count = outcome.suites().stream()
                            .mapToLong(suite -> suite.figures().count(status))
                            .sum()
                    - rows.stream().filter(row -> row.status() == status).count();
            if (count > 0 && !outcome.isLeftOut(status)) {
                missing.add(Words.number(count) + " " + Display.status(status));
            }
        }
        return missing.toString();
    }

    long total() {
        return RunSummary.trials(outcome);
    }

    /** Reads the text of the picks, and drops the least important trials when there is too much text. */
    private static Collection<TrialRow> read(RunView run, Collection<TrialSelection.Pick> picks, Previews previews) {
        Map<TrialSelection.Key, TrialSelection.Pick> wanted =
                picks.stream().collect(Collectors.toMap(TrialSelection.Pick::key, pick -> pick));
        PriorityQueue<TrialRow> kept =
                new PriorityQueue<>(Comparator.comparing(TrialRow::pick, TrialSelection.BY_PRIORITY.reversed()));
        long size = 0;
        for (SuiteResult suite : run.outcome().suites()) {
            String name = suite.name();
            Iterator<TrialRecord> trials = run.trials(
                            name,
                            (label, trial) ->
                                    wanted.containsKey(new TrialSelection.Key(name, label.id(), trial.number())))
                    .limit(picks.stream()
                            .filter(pick -> pick.key().suite().equals(name))
                            .count())
                    .iterator();
            while (trials.hasNext()) {
                TrialRecord record = trials.next();
                TrialSelection.Key key = new TrialSelection.Key(
                        name, record.label().id(), record.trial().number());
                TrialRow row = TrialRow.of(requireNonNull(wanted.get(key)), record, previews);
                kept.add(row);
                size += row.size();
                while (size > MAX_TEXT) {
                    size -= kept.remove().size();
                }
            }
        }
        return kept;
    }

    private static int severity(TrialRow row) {
        return switch (row.pick().tier()) {
            case CRITICAL -> 0;
            case REGRESSED -> 1;
            case NAMED_BY_A_REASON, NOT_PASSED -> row.status().isFailure() ? 2 : 3;
            case PASSED_IN_A_NAMED_CASE, PASSED -> 4;
        };
    }
}
