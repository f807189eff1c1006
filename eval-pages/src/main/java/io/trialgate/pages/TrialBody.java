package io.trialgate.pages;

import io.trialgate.domain.TrialRecord;
import io.trialgate.support.page.ConversationView;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a report shows of a trial: its grades, its input and output, and then what happened, in order. */
record TrialBody(
        List<Passage> findings, List<Passage> question, List<Passage> answer, String title, List<Passage> timeline) {
    static TrialBody of(TrialRecord record, TextBudget budget, Previews previews) {
        boolean isConversation = ConversationView.of(record).isPresent();
        List<Passage> findings = budget.fit(Passages.findings(record));

        // The output is fitted before the input, and metadata after it, so that neither can push it out.
        List<Passage> output = budget.fit(isConversation ? List.of() : Passages.answer(record));
        List<Passage> question = budget.fitConversation(Passages.questionBesideTimeline(record));
        List<Passage> answer = Stream.concat(output.stream(), budget.fit(Passages.background(record)).stream())
                .toList();
        List<Passage> timeline = budget.fitConversation(Passages.timeline(record));
        Set<Integer> shown = timeline.stream().map(Passage::call).collect(Collectors.toSet());
        return new TrialBody(
                findings.stream()
                        .map(each -> shown.contains(each.call()) ? each : each.ofCall(0))
                        .toList(),
                previews.hold(question),
                previews.hold(answer),
                isConversation ? "Conversation" : "Timeline",
                previews.hold(timeline));
    }

    List<Passage> summary() {
        return Stream.of(findings, question, answer).flatMap(List::stream).toList();
    }

    /** For a trial that stands beside its baseline's, under the question that they share. */
    TrialBody withoutQuestion() {
        return new TrialBody(findings, List.of(), answer, title, timeline);
    }
}
