package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Texts;
import io.trialgate.ports.Failure;
import java.util.Arrays;

/** Levenshtein distance in code points: Myers's bit-parallel method, 64 rows at a time, in Ukkonen's widening band. */
final class EditDistance {
    private static final int MAX_UNBANDED_LENGTH = 1024;
    private static final byte RISES = 1;

    private EditDistance() {}

    static int between(String first, String second) throws Failure {
        if (first.equals(second)) {
            return 0;
        }
        int start = Texts.commonPrefix(first, second);
        int end = commonSuffix(first, second, start);
        Sequences texts = Sequences.ofCodePoints(
                first.substring(start, first.length() - end), second.substring(start, second.length() - end));
        int columns = texts.longer.length;
        int band = columns <= MAX_UNBANDED_LENGTH ? columns : Math.max(Long.SIZE, columns - texts.shorter.length);
        while (true) {
            texts.requireAffordable(Math.min(columns, 2L * band));
            int bound = within(texts, band);
            if (bound <= band) {
                return bound;
            }
            band = (int) Math.min(bound, 4L * band);
        }
    }

    private static int commonSuffix(String first, String second, int prefix) {
        int most = Math.min(first.length(), second.length()) - prefix;
        int shared = 0;
        while (shared < most
                && first.charAt(first.length() - 1 - shared) == second.charAt(second.length() - 1 - shared)) {
            shared++;
        }
        return shared > 0 && Character.isLowSurrogate(first.charAt(first.length() - shared)) ? shared - 1 : shared;
    }

    /** An upper bound on the distance, which is exact if it is at most {@code band}. */
    private static int within(Sequences texts, int band) {
        long[] masks = new long[texts.alphabet];
        // How each cell of the last finished row differs from its left neighbour: bit 0 if it rises, bit 1 if it falls.
        byte[] steps = new byte[texts.longer.length];
        Arrays.fill(steps, RISES);
        int corner = 0;
        int left = 0;
        for (int top = 0; top < texts.shorter.length; top += Long.SIZE) {
            int rows = Math.min(Long.SIZE, texts.shorter.length - top);
            int from = Math.max(0, top - band);
            corner += sum(steps, left, from) + rows;
            left = from;
            texts.toggleMasks(masks, top, rows);
            sweep(texts.longer, masks, steps, from, Math.min(steps.length, top + rows + band), rows - 1);
            texts.toggleMasks(masks, top, rows);
        }
        return corner + sum(steps, left, steps.length);
    }

    private static void sweep(int[] columns, long[] masks, byte[] steps, int from, int to, int lastRow) {
        long downRises = -1;
        long downFalls = 0;
        for (int column = from; column < to; column++) {
            long risesAbove = steps[column] & 1;
            long fallsAbove = steps[column] >> 1;
            long matches = masks[columns[column]];
            long vertical = matches | downFalls;
            matches |= fallsAbove;
            long horizontal = (((matches & downRises) + downRises) ^ downRises) | matches;
            long rises = downFalls | ~(horizontal | downRises);
            long falls = downRises & horizontal;
            steps[column] = (byte) (((rises >>> lastRow) & 1) | (((falls >>> lastRow) & 1) << 1));
            rises = (rises << 1) | risesAbove;
            falls = (falls << 1) | fallsAbove;
            downRises = falls | ~(vertical | rises);
            downFalls = rises & vertical;
        }
    }

    private static int sum(byte[] steps, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += (steps[i] & 1) - (steps[i] >> 1);
        }
        return sum;
    }
}
