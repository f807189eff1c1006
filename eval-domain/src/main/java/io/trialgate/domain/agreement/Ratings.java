package io.trialgate.domain.agreement;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.hash.Hashing;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Collects who gave which label to what, and computes {@link Alpha}. Any rater may have left out any item. Pairs of
 * ratings are summed in closed form, never listed, so the time is that of a sort. Not thread-safe.
 */
public final class Ratings {
    private final Level level;
    private final LabelIndex labels;
    // Names are kept as 64-bit hashes, so that a million ratings by anonymous raters fit a small heap.
    private final Map<Long, Integer> items = new HashMap<>();
    private long[] raters = new long[64];
    private final Set<Long> rated = new HashSet<>();
    /** An item's number in the high half of each, and a label's in the low half. */
    private long[] ratings = new long[64];

    private int size;
    private int blanks;

    public Ratings(Level level) {
        this.level = level;
        this.labels = new LabelIndex(level);
    }

    /**
     * Adds one rating. A label that is missing or blank is no rating; {@code "1"}, 1 and 1.0 are one label, as are
     * {@code Pass} and {@code pass}.
     *
     * @throws IllegalArgumentException if this rater has rated the item before, or the level needs a number
     */
    public Ratings add(String item, String rater, Value label) {
        int labelIndex = labels.indexOf(label);
        if (labelIndex < 0) {
            blanks++;
            return this;
        }
        checkArgument(!item.isBlank(), "this rating names no 'item'");
        checkArgument(!rater.isBlank(), "this rating names no 'rater'");
        long itemHash = hash(item);
        long raterHash = hash(rater);
        if (!rated.add(31 * itemHash + raterHash)) {
            throw new IllegalArgumentException(Words.quote(rater) + " has already rated the item " + Words.quote(item)
                    + "; keep one of the two ratings");
        }
        if (size == ratings.length) {
            ratings = Arrays.copyOf(ratings, 2 * size);
            raters = Arrays.copyOf(raters, 2 * size);
        }
        raters[size] = raterHash;
        ratings[size++] = ((long) items.computeIfAbsent(itemHash, added -> items.size()) << Integer.SIZE) | labelIndex;
        return this;
    }

    public Alpha alpha() {
        List<int[]> shared = sharedItems();
        int[] all = shared.stream().flatMapToInt(Arrays::stream).sorted().toArray();
        OptionalDouble value = OptionalDouble.empty();
        if (all.length > 0 && all[0] != all[all.length - 1]) {
            ToDoubleFunction<int[]> disagreement =
                    level == Level.NOMINAL ? Ratings::unequalPairs : squaredDistances(all);
            double within = shared.stream()
                    .mapToDouble(item -> disagreement.applyAsDouble(item) / (item.length - 1))
                    .sum();
            value = OptionalDouble.of(1 - within * (all.length - 1) / disagreement.applyAsDouble(all));
        }
        return new Alpha(level, value, items.size(), shared.size(), countRaters(), size, blanks);
    }

    private static long hash(String name) {
        return Hashing.murmur3_128().hashUnencodedChars(name).asLong();
    }

    private int countRaters() {
        Arrays.sort(raters, 0, size);
        return (int) IntStream.range(0, size)
                .filter(i -> i == 0 || raters[i] != raters[i - 1])
                .count();
    }

    /** The sorted labels of each item that has several. */
    private List<int[]> sharedItems() {
        Arrays.sort(ratings, 0, size);
        List<int[]> shared = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= size; end++) {
            if (end == size || ratings[end] >> Integer.SIZE != ratings[start] >> Integer.SIZE) {
                if (end - start > 1) {
                    shared.add(Arrays.stream(ratings, start, end)
                            .mapToInt(rating -> (int) rating)
                            .toArray());
                }
                start = end;
            }
        }
        return shared;
    }

    /**
     * Counts the pairs of unequal labels: in sorted order, each label differs from all before the first of its kind.
     */
    private static double unequalPairs(int[] sorted) {
        long pairs = 0;
        int runStart = 0;
        for (int i = 1; i < sorted.length; i++) {
            runStart = sorted[i] == sorted[i - 1] ? runStart : i;
            pairs += runStart;
        }
        return (double) pairs;
    }

    /** Over all pairs of n values, the squared distances add up to n times those from the mean. */
    private ToDoubleFunction<int[]> squaredDistances(int[] all) {
        int[] counts = new int[labels.size()];
        for (int label : all) {
            counts[label]++;
        }
        double[] positions = labels.positions(counts);
        return group -> {
            double mean =
                    Arrays.stream(group).mapToDouble(label -> positions[label]).sum() / group.length;
            return group.length
                    * Arrays.stream(group)
                            .mapToDouble(label -> Math.pow(positions[label] - mean, 2))
                            .sum();
        };
    }
}
