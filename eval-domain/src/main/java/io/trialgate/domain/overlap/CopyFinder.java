package io.trialgate.domain.overlap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Texts whose lightly edited copies are to be found, whole or within longer texts, in any script. A search takes time in
 * step with the text searched, however many originals there are. Immutable.
 */
public final class CopyFinder {

    private final List<Original> originals = new ArrayList<>();
    /** Apart from the originals, since most hits are by chance and should not fetch one. */
    private final int[] anchorsNeeded;

    private final Postings byAnchor;
    private final Postings byWhole;

    /**
     * A copy.
     *
     * @param original its place in the list
     * @param share how much of it was found, up to 1
     */
    public record Copy(int original, double share) {}

    public CopyFinder(List<String> texts) {
        List<Wordprint> prints = texts.stream().map(Wordprint::new).toList();
        byWhole = new Postings(prints.size());
        List<Wordprint> distinct = new ArrayList<>();
        for (int i = 0; i < prints.size(); i++) {
            Wordprint print = prints.get(i);
            byWhole.add(print.run(0, print.length()), i);
            // A text that is there twice does not make its words a template.
            if (byWhole.count(print.run(0, print.length())) == 1) {
                distinct.add(print);
            }
        }
        SharedRuns phrases = new SharedRuns(distinct, Original.ANCHOR_LENGTH);
        SharedRuns templates = new SharedRuns(distinct, Original.TEMPLATE_LENGTH);
        int mostShared = distinct.size() > 2 ? 2 : 1;
        prints.forEach(print -> originals.add(Original.of(print, phrases, templates, mostShared)));
        anchorsNeeded = originals.stream().mapToInt(Original::anchorsNeeded).toArray();
        byAnchor = new Postings(
                originals.stream().mapToInt(each -> each.anchors().length()).sum());
        for (int i = 0; i < originals.size(); i++) {
            for (long anchor : originals.get(i).anchors().toArray()) {
                byAnchor.add(anchor, i);
            }
        }
    }

    /** The originals that this text is a copy of, or holds one of, in their order. */
    public List<Copy> copiesIn(String text) {
        Wordprint print = new Wordprint(text);
        SortedMap<Integer, Double> shares = new TreeMap<>();
        long[] hits = hits(print);
        for (int start = 0, end = 0; start < hits.length; start = end) {
            int original = (int) (hits[start] >>> Integer.SIZE);
            while (end < hits.length && hits[end] >>> Integer.SIZE == original) {
                end++;
            }
            double share = end - start < anchorsNeeded[original]
                    ? 0
                    : bestShare(originals.get(original), print, hits, start, end);
            if (share > 0) {
                shares.put(original, share);
            }
        }
        for (int link = byWhole.first(print.run(0, print.length()));
                link != Postings.END && print.length() > 0;
                link = byWhole.next(link)) {
            shares.put(byWhole.number(link), 1.0);
        }
        return shares.entrySet().stream()
                .map(each -> new Copy(each.getKey(), each.getValue()))
                .toList();
    }

    /** Each original's number above the place of each of its anchors, sorted. */
    private long[] hits(Wordprint print) {
        LongStream.Builder hits = LongStream.builder();
        for (int at = 0; at + Original.ANCHOR_LENGTH <= print.length(); at++) {
            for (int link = byAnchor.first(print.run(at, Original.ANCHOR_LENGTH));
                    link != Postings.END;
                    link = byAnchor.next(link)) {
                hits.add((long) byAnchor.number(link) << Integer.SIZE | at);
            }
        }
        long[] sorted = hits.build().toArray();
        Arrays.sort(sorted);
        return sorted;
    }

    /** Looks closely at each stretch in which enough anchors lie together. */
    private static double bestShare(Original original, Wordprint print, long[] hits, int start, int end) {
        double best = 0;
        int reach = original.reach();
        int seenUntil = -1;
        for (int first = start; first + original.anchorsNeeded() <= end; first++) {
            int from = (int) hits[first];
            if (from > seenUntil && (int) hits[first + original.anchorsNeeded() - 1] - from <= reach) {
                best = Math.max(
                        best,
                        original.shareIn(
                                print,
                                Math.max(0, from - reach),
                                Math.min(print.length(), from + reach + Original.ANCHOR_LENGTH)));
                seenUntil = from + reach / 3;
            }
        }
        return best;
    }
}
