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
    private static final int LONGEST_NAME = 100;
    private static final int LONGEST_NOTE = 10_000;

    /** A reviewer's name as labels carry it. */
    public static String reviewer(String name) {
        String stripped = name.strip();
        if (stripped.isEmpty()
                || stripped.length() > LONGEST_NAME
                || !SafeText.line(stripped).equals(stripped)) {
            throw new InvalidInputException(
                    "a reviewer's name is one line of 1 to " + LONGEST_NAME + " characters, not " + Words.quote(name));
        }
        return stripped;
    }

    public static String note(String text) {
        checkArgument(text.length() <= LONGEST_NOTE, "a note has at most %s characters", Words.number(LONGEST_NOTE));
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
