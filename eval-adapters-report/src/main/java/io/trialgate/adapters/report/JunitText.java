package io.trialgate.adapters.report;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.support.page.Passage;
import java.util.List;
import java.util.stream.Stream;

/** What a JUnit test case says of its result: a line, and the details. Both hold only characters that XML allows. */
record JunitText(String message, String details) {
    private static final int LONGEST_MESSAGE = 1000;
    private static final int LONGEST_FIELD = 4000;
    private static final int SHORTEST_FIELD = 60;

    static JunitText of(String message, String details) {
        // Some CI servers read this mark as the name of a file to publish.
        return new JunitText(
                SafeText.line(message), SafeText.lines(details).replace("[[ATTACHMENT|", "[[ ATTACHMENT|"));
    }

    /** Why a trial did not pass, within so many bytes. Its fields are shortened alike, and the message goes last. */
    static JunitText of(TrialRecord record, long bytes) {
        List<Passage> passages = Stream.concat(Passages.findings(record).stream(), Passages.exchange(record).stream())
                .toList();
        for (int longest = LONGEST_FIELD; longest >= SHORTEST_FIELD; longest /= 2) {
            JunitText text =
                    of(Words.shorten(record.cause(), Math.min(longest, LONGEST_MESSAGE)), details(passages, longest));
            if (text.size() <= bytes) {
                return text;
            }
        }
        JunitText brief = of(Words.shorten(record.cause(), SHORTEST_FIELD), "");
        return brief.size() <= bytes ? brief : of("", "");
    }

    long size() {
        return JunitBudget.size(message) + JunitBudget.size(details);
    }

    private static String details(List<Passage> passages, int longest) {
        // The bar keeps a line of a model's from passing for one of ours.
        return passages.stream()
                .map(passage -> passage.label() + ": "
                        + Words.shorten(passage.text(), longest).replace("\n", "\n│ "))
                .collect(joining("\n"));
    }
}
