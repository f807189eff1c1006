package io.trialgate.adapters.report;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.Passages;
import io.trialgate.pages.TextBudget;
import io.trialgate.support.page.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a JUnit test case says of its result: a line, and the details. Both hold only characters that XML allows. */
record JunitText(String message, String details) {
    private static final int MAX_MESSAGE_LENGTH = 1000;
    private static final int MAX_FIELD_LENGTH = 4000;
    private static final int MIN_FIELD_LENGTH = 60;
    private static final int FIELDS_FOR_A_CONVERSATION = 8;

    static JunitText of(String message, String details) {
        // Some CI servers read this mark as the name of a file to publish.
        return new JunitText(
                SafeText.line(message), SafeText.lines(details).replace("[[ATTACHMENT|", "[[ ATTACHMENT|"));
    }

    /** Why a trial did not pass, within so many bytes. Its fields are shortened alike, and the message goes last. */
    static JunitText of(TrialRecord record, long bytes) {
        List<Passage> conversation = Passages.conversation(record);
        List<Passage> passages = Stream.concat(
                        Passages.findings(record).stream(),
                        conversation.isEmpty() ? Passages.exchange(record).stream() : Stream.empty())
                .toList();
        int longest = MAX_FIELD_LENGTH;
        // No field that is longer than the room could be shown.
        while (longest / 2 >= Math.max(bytes, MIN_FIELD_LENGTH)) {
            longest /= 2;
        }
        for (; longest >= MIN_FIELD_LENGTH; longest /= 2) {
            List<Passage> shown = new ArrayList<>();
            for (Passage passage : passages) {
                shown.add(new Passage(passage.label(), Words.shorten(passage.text(), longest), passage.style()));
            }
            shown.addAll(new TextBudget(FIELDS_FOR_A_CONVERSATION * longest, longest).fitConversation(conversation));
            String details = Passages.asText(shown);
            if (details.length() > bytes) {
                continue;
            }
            JunitText text = of(Words.shorten(record.cause(), Math.min(longest, MAX_MESSAGE_LENGTH)), details);
            if (text.size() <= bytes) {
                return text;
            }
        }
        JunitText brief = of(Words.shorten(record.cause(), MIN_FIELD_LENGTH), "");
        return brief.size() <= bytes ? brief : of("", "");
    }

    long size() {
        return JunitBudget.size(message) + JunitBudget.size(details);
    }
}
