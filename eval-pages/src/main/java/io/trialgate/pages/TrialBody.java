package io.trialgate.pages;

import io.trialgate.domain.TrialRecord;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a report shows of a trial: its grades, its input and output, and then what happened, in order. */
record TrialBody(List<Passage> summary, String title, List<Passage> timeline) {
    static TrialBody of(TrialRecord record, TextBudget budget, Previews previews) {
        boolean spoken = ConversationView.of(record).isPresent();
        List<Passage> summary = budget.fit(Stream.of(
                        Passages.findings(record),
                        Passages.questionBesideTimeline(record),
                        spoken ? List.<Passage>of() : Passages.answer(record),
                        Passages.background(record))
                .flatMap(List::stream)
                .toList());
        List<Passage> timeline = budget.fitConversation(Passages.timeline(record));
        Set<Integer> shown = timeline.stream().map(Passage::call).collect(Collectors.toSet());
        return new TrialBody(
                previews.hold(summary.stream()
                        .map(each -> shown.contains(each.call()) ? each : each.ofCall(0))
                        .toList()),
                spoken ? "Conversation" : "Timeline",
                previews.hold(timeline));
    }
}
