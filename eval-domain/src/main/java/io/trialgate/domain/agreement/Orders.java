package io.trialgate.domain.agreement;

import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How pairs fared across both orders. A win in one order and a tie in the other favours the slot of that win.
 *
 * @param unknown pairs with an unreadable verdict in either order
 */
public record Orders(long consistent, long favourFirst, long favourSecond, long unknown) {
    static Orders of(List<Judgement> items) {
        long[] byLean = new long[3];
        long unknown = 0;
        for (Judgement item : items) {
            Answer swapped = item.swapped();
            if (swapped == Answer.UNREADABLE || (swapped != null && item.verdict() == Answer.UNREADABLE)) {
                unknown++;
            } else if (swapped != null) {
                byLean[1 + Integer.signum(side(item.verdict()) - side(swapped))]++;
            }
        }
        return new Orders(byLean[1], byLean[0], byLean[2], unknown);
    }

    Share consistency() {
        return new Share(consistent, favourFirst + favourSecond, unknown);
    }

    Optional<Estimate> fairness(@Nullable Double confidence) {
        long pairs = consistency().total();
        if (pairs == 0) {
            return Optional.empty();
        }
        SampleRange bracket = new SampleRange(
                Share.sample(favourFirst + unknown, consistent, favourSecond),
                Share.sample(favourFirst, consistent, favourSecond + unknown),
                true);
        return Optional.of(Share.estimate((double) (favourSecond - favourFirst) / pairs, bracket, confidence));
    }

    private static int side(Answer verdict) {
        return verdict == Answer.OUTPUT_1 ? -1 : verdict == Answer.OUTPUT_2 ? 1 : 0;
    }
}
