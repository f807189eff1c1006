package io.trialgate.domain.internal.overlap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Finds lightly edited copies of some original texts, whole or within longer texts, in any script. A search takes time linear in the text searched, however many originals there are. Immutable. */
public final class CopyFinder {

    private final List<Original> originals = new ArrayList<>();
    /** A separate array, since most hits are by chance and need not load their original. */
    private final int[] anchorsNeeded;

    private final InvertedIndex byAnchor;
    private final InvertedIndex byWhole;

    /**
     * A copy.
     *
     * @param original its place in the list
     * @param share how much of it was found, up to 1
     */
    public record Copy(int original, double share) {}

    public CopyFinder(List<String> texts) {
        List<HashedText> hashedTexts = texts.stream().map(HashedText::new).toList();
        byWhole = new InvertedIndex(hashedTexts.size());
        List<HashedText> distinct = new ArrayList<>();
        for (int i = 0; i < hashedTexts.size(); i++) {
            HashedText hashed = hashedTexts.get(i);
            byWhole.add(hashed.ngram(0, hashed.length()), i);
            // A duplicate is counted once, or its wording would look like a template.
            if (byWhole.count(hashed.ngram(0, hashed.length())) == 1) {
                distinct.add(hashed);
            }
        }
        NgramCounts phrases = new NgramCounts(distinct, Original.ANCHOR_LENGTH);
        NgramCounts templates = new NgramCounts(distinct, Original.TEMPLATE_LENGTH);
        int mostShared = distinct.size() > 2 ? 2 : 1;
        hashedTexts.forEach(hashed -> originals.add(Original.of(hashed, phrases, templates, mostShared)));
        anchorsNeeded = originals.stream().mapToInt(Original::anchorsNeeded).toArray();
        byAnchor = new InvertedIndex(
                originals.stream().mapToInt(each -> each.anchors().length()).sum());
        for (int i = 0; i < originals.size(); i++) {
            for (long anchor : originals.get(i).anchors().toArray()) {
                byAnchor.add(anchor, i);
            }
        }
    }

    /** The originals that this text is a copy of, or holds one of, in their order. */
    public List<Copy> copiesIn(String text) {
        HashedText hashed = new HashedText(text);
        SortedMap<Integer, Double> shares = new TreeMap<>();
        long[] hits = hits(hashed);
        for (int start = 0, end = 0; start < hits.length; start = end) {
            int original = (int) (hits[start] >>> Integer.SIZE);
            while (end < hits.length && hits[end] >>> Integer.SIZE == original) {
                end++;
            }
            double share = end - start < anchorsNeeded[original]
                    ? 0
                    : bestShare(originals.get(original), hashed, hits, start, end);
            if (share > 0) {
                shares.put(original, share);
            }
        }
        for (int link = byWhole.first(hashed.ngram(0, hashed.length()));
                link != InvertedIndex.END && hashed.length() > 0;
                link = byWhole.next(link)) {
            shares.put(byWhole.number(link), 1.0);
        }
        return shares.entrySet().stream()
                .map(each -> new Copy(each.getKey(), each.getValue()))
                .toList();
    }

    /** Returns the anchors found, sorted: each is the original's number in the high half and the position in the low half. */
    private long[] hits(HashedText hashed) {
        LongStream.Builder hits = LongStream.builder();
        for (int at = 0; at + Original.ANCHOR_LENGTH <= hashed.length(); at++) {
            for (int link = byAnchor.first(hashed.ngram(at, Original.ANCHOR_LENGTH));
                    link != InvertedIndex.END;
                    link = byAnchor.next(link)) {
                hits.add((long) byAnchor.number(link) << Integer.SIZE | at);
            }
        }
        long[] sorted = hits.build().toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    /** Compares the original with each stretch in which enough anchors lie together, and returns the best share. */
    private static double bestShare(Original original, HashedText hashed, long[] hits, int start, int end) {
        double best = 0;
        int reach = original.reach();
        int seenUntil = -1;
        for (int first = start; first + original.anchorsNeeded() <= end; first++) {
            int from = (int) hits[first];
            if (from > seenUntil && (int) hits[first + original.anchorsNeeded() - 1] - from <= reach) {
                best = Math.max(
                        best,
                        original.shareIn(
                                hashed,
                                Math.max(0, from - reach),
                                Math.min(hashed.length(), from + reach + Original.ANCHOR_LENGTH)));
                seenUntil = from + reach / 3;
            }
        }
        return best;
    }
}
