package io.trialgate.runtime.internal.review;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.review.Label;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.value.SafeText;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.store.ReviewLog;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.List;

/** A run under review, and what it takes to show its trials and store labels. */
public record ReviewedRun(RunStore runStore, Plugins plugins, Clock clock, StoredRun run) {
    private static final int MAX_NAME_LENGTH = 100;
    private static final int MAX_NOTE_LENGTH = 10_000;

    /** A reviewer's name as labels carry it. */
    public static String reviewer(String name) {
        String stripped = name.strip();
        if (stripped.isEmpty()
                || stripped.length() > MAX_NAME_LENGTH
                || !SafeText.line(stripped).equals(stripped)) {
            throw new InvalidInputException("a reviewer's name is one line of 1 to " + MAX_NAME_LENGTH
                    + " characters, not " + Words.quote(name));
        }
        return stripped;
    }

    public static String note(String text) {
        checkArgument(
                text.length() <= MAX_NOTE_LENGTH, "a note has at most %s characters", Words.number(MAX_NOTE_LENGTH));
        return text.strip();
    }

    /** Throws {@link IllegalArgumentException} if this reviewer is a party to the dispute. */
    public static void checkAdjudicator(String reviewer, QuestionLabels labels) {
        checkArgument(
                !labels.hasParty(reviewer), "%s is a party to this dispute; someone else must adjudicate it", reviewer);
    }

    public void withdraw(ReviewLog log, Label label) {
        log.withdraw(label, clock.instant(), runStore.chain());
    }

    public void store(ReviewLog log, List<ReviewLog.Draft> drafts) {
        log.append(drafts, clock.instant(), runStore.chain());
    }
}
