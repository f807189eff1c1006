package io.trialgate.domain.agreement;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One item, as people labelled it and as the judge saw it. It holds none of the item's text.
 *
 * @param verdicts one for each repeat; of a pair, with output 1 shown first. Agreement is measured on the first
 * @param swapped with output 2 shown first; null if that order was not asked
 */
public record Judgement(
        String id,
        Answer label,
        List<Answer> verdicts,
        @Nullable Answer swapped) {
    public Judgement {
        verdicts = List.copyOf(verdicts);
        checkArgument(label != Answer.UNREADABLE && !verdicts.isEmpty(), "%s needs a label and a verdict", id);
        checkArgument(swapped == null || label.isOfPair(), "%s is no pair, so it has no second order", id);
        for (Answer verdict : verdicts) {
            checkArgument(fits(verdict, label), "%s has a verdict of another kind than its label", id);
        }
        checkArgument(swapped == null || fits(swapped, label), "%s has a verdict of another kind than its label", id);
    }

    public static Judgement of(String id, Answer label, Answer verdict) {
        return new Judgement(id, label, List.of(verdict), null);
    }

    public Answer verdict() {
        return verdicts.get(0);
    }

    public boolean agrees() {
        return verdict() == label;
    }

    /** How many of its verdicts could not be read, in either order and any repeat. */
    public int unreadable() {
        return Collections.frequency(verdicts, Answer.UNREADABLE) + (swapped == Answer.UNREADABLE ? 1 : 0);
    }

    private static boolean fits(Answer verdict, Answer label) {
        return verdict == Answer.UNREADABLE || verdict.isOfPair() == label.isOfPair();
    }
}
