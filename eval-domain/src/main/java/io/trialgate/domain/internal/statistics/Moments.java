package io.trialgate.domain.internal.statistics;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Running sums of fixed-point values from −1 to 1. Being whole numbers, they do not depend on the order of adding. */
public final class Moments {
    public static final int DECIMALS = 14;
    public static final long ONE = 100_000_000_000_000L;

    private final WideSum sum = new WideSum();
    private final WideSum squares = new WideSum();
    private long count;
    private long least = ONE;
    private long greatest = -ONE;

    /** Adds a value in units of which {@link #ONE} make 1. */
    public void add(long value) {
        count++;
        sum.add(value >> 63, value);
        squares.add(Math.multiplyHigh(value, value), value * value);
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
    }

    public void merge(Moments other) {
        count += other.count;
        sum.add(other.sum.high, other.sum.low);
        squares.add(other.squares.high, other.squares.low);
        least = Math.min(least, other.least);
        greatest = Math.max(greatest, other.greatest);
    }

    public Sample toSample() {
        BigInteger one = BigInteger.valueOf(ONE);
        Fraction total = Fraction.of(sum.total(), one);
        return new Sample(
                ClusterSizes.of(1, count),
                total,
                total,
                Fraction.of(squares.total(), one.pow(2)),
                Fraction.of(least, ONE),
                Fraction.of(greatest, ONE));
    }

    /** 128 bits, which hold the squares of ten billion cases. */
    private static final class WideSum {
        private long high;
        private long low;

        void add(long moreHigh, long moreLow) {
            low += moreLow;
            high += moreHigh + (Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0);
        }

        BigInteger total() {
            return new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array());
        }
    }
}
