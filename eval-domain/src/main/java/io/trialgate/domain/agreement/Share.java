package io.trialgate.domain.agreement;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.internal.statistics.Fraction;
import io.trialgate.domain.internal.statistics.Sample;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.Estimate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many items have a property, how many lack it, and of how many an unreadable verdict leaves it unknown. */
public record Share(long yes, long no, long unknown) {
    public Share {
        checkArgument(yes >= 0 && no >= 0 && unknown >= 0, "a count cannot be negative");
    }

    public long total() {
        return yes + no + unknown;
    }

    Optional<Estimate> measure(@Nullable Double confidence) {
        return total() == 0 ? Optional.empty() : Optional.of(estimate((double) yes / total(), bracket(), confidence));
    }

    SampleRange bracket() {
        return new SampleRange(sample(0, no + unknown, yes), sample(0, no, yes + unknown), false);
    }

    /** A sample with these numbers of items at −1, 0 and 1. */
    static Sample sample(long minus, long zero, long plus) {
        Sample sample = minus == 0 ? Sample.EMPTY : Sample.EMPTY.plus(Fraction.ONE.negated(), minus);
        sample = zero == 0 ? sample : sample.plus(Fraction.ZERO, zero);
        return plus == 0 ? sample : sample.plus(Fraction.ONE, plus);
    }

    static Estimate estimate(double value, SampleRange bracket, @Nullable Double confidence) {
        Fraction low = confidence == null ? bracket.lowest().mean() : bracket.lowerBound(confidence);
        Fraction high = confidence == null ? bracket.highest().mean() : bracket.upperBound(confidence);
        return new Estimate(value, low.toDouble(), high.toDouble());
    }
}
