package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A largest one-to-one matching of expected with found items, by augmenting paths. Taking the first fit would let a
 * loose expectation use up the only item that suits a strict one.
 */
final class BipartiteMatching<T> {
    static final int MAX_EXPECTED = 1000;

    /** Whether a found item meets an expected one. */
    interface Fit<T> {
        boolean test(T expected, T found) throws Failure;
    }

    private final List<T> found;
    private final List<BitSet> fits = new ArrayList<>();
    private final List<T> missing = new ArrayList<>();
    private final int[] owners;

    private BipartiteMatching(List<T> found) {
        this.found = found;
        owners = new int[found.size()];
        Arrays.fill(owners, -1);
    }

    static <T> BipartiteMatching<T> of(List<T> expected, List<T> found, Fit<T> fit) throws Failure {
        if (expected.size() > MAX_EXPECTED) {
            throw Failure.grader("the answer key has " + Words.count(expected.size(), "item")
                    + " to pair; the limit is " + Words.number(MAX_EXPECTED));
        }
        BipartiteMatching<T> pairing = new BipartiteMatching<>(found);
        for (T item : expected) {
            BitSet fitting = new BitSet(found.size());
            for (int i = 0; i < found.size(); i++) {
                fitting.set(i, fit.test(item, found.get(i)));
            }
            pairing.fits.add(fitting);
            if (!pairing.place(pairing.fits.size() - 1, new BitSet())) {
                pairing.missing.add(item);
            }
        }
        return pairing;
    }

    /** The expected items that have no partner. */
    List<T> missing() {
        return missing;
    }

    /** The found items that have no partner. */
    List<T> extra() {
        return IntStream.range(0, owners.length)
                .filter(i -> owners[i] < 0)
                .mapToObj(found::get)
                .toList();
    }

    private boolean place(int item, BitSet tried) {
        BitSet fitting = fits.get(item);
        for (int i = fitting.nextSetBit(0); i >= 0; i = fitting.nextSetBit(i + 1)) {
            if (owners[i] < 0) {
                owners[i] = item;
                return true;
            }
        }
        for (int i = fitting.nextSetBit(0); i >= 0; i = fitting.nextSetBit(i + 1)) {
            if (!tried.get(i)) {
                tried.set(i);
                if (place(owners[i], tried)) {
                    owners[i] = item;
                    return true;
                }
            }
        }
        return false;
    }
}
