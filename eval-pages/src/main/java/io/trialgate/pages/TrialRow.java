package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A trial as the page's table shows it. It holds only text that was cut to size.
 *
 * @param size about how many characters it adds to the page
 */
record TrialRow(
        TrialSelection.Pick pick,
        CaseLabel label,
        Status status,
        String excerpt,
        String effort,
        List<Passage> passages,
        List<Section> sections,
        int size) {
    private static final int MOST_TEXT = 60_000;
    private static final int LONGEST_EXCERPT = 160;
    private static final int MARKUP = 400;

    /** A part of the row that can be folded away. */
    record Section(String title, boolean open, List<Passage> passages) {}

    static TrialRow of(TrialSelection.Pick pick, TrialRecord record, Previews previews) {
        TextBudget budget = new TextBudget(MOST_TEXT);
        List<Passage> conversation = Passages.conversation(record);
        List<Passage> passages = budget.fit(Stream.of(
                        Passages.findings(record),
                        conversation.isEmpty() ? Passages.exchange(record) : List.<Passage>of(),
                        Passages.background(record))
                .flatMap(List::stream)
                .toList());
        List<Section> sections = conversation.isEmpty()
                ? List.of(
                        new Section("Tool calls", false, budget.fit(Passages.toolCalls(record))),
                        new Section("Transcript", true, budget.fit(Passages.transcript(record))))
                : List.of(new Section("Conversation", true, budget.fitConversation(conversation)));
        String excerpt = record.status() == Status.PASSED ? record.output().text() : record.cause();
        return new TrialRow(
                pick,
                record.label(),
                record.status(),
                Words.shorten(excerpt, LONGEST_EXCERPT),
                effort(record.trial()),
                previews.hold(passages),
                sections.stream()
                        .filter(section -> !section.passages.isEmpty())
                        .map(section -> new Section(section.title, section.open, previews.hold(section.passages)))
                        .toList(),
                budget.used() + MARKUP);
    }

    String anchor() {
        return "trial-" + pick.position();
    }

    String tone() {
        return status.isUnresolved() ? "open" : status.isFailure() ? "fail" : "pass";
    }

    /** The words that the status filter matches. */
    String marks() {
        return Words.of(status)
                + (status.isUnresolved() ? " unresolved" : status.isFailure() ? " failing" : "")
                + (pick.regressed() ? " regressed" : "")
                + (isCritical() ? " critical" : "");
    }

    boolean isCritical() {
        return label.critical() || pick.tier() == TrialSelection.Tier.CRITICAL;
    }

    private static String effort(Trial trial) {
        int retries = trial.effort().retries();
        return Stream.of(
                        Measurements.millis(Timing.LATENCY, trial).map(millis -> Words.number(millis) + " ms"),
                        Measurements.millis(Timing.FIRST_TOKEN, trial)
                                .map(millis -> "first token after " + Words.number(millis) + " ms"),
                        Measurements.tokens(trial).map(tokens -> Words.count(tokens, "token")),
                        Measurements.cost(trial).map(cost -> "cost " + cost),
                        Optional.of("started " + (retries + 1) + " times").filter(unused -> retries > 0))
                .flatMap(Optional::stream)
                .collect(joining(", "));
    }
}
