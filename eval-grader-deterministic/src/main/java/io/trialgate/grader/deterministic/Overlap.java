package io.trialgate.grader.deterministic;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The ways to count what two lists of tokens share. Each score is an F1. */
enum Overlap {
    UNIGRAMS("rouge-1", 1),
    BIGRAMS("rouge-2", 2),
    SUBSEQUENCE("rouge-l", 1);

    final String variant;
    final int fewestTokens;

    Overlap(String variant, int fewestTokens) {
        this.variant = variant;
        this.fewestTokens = fewestTokens;
    }

    /** Takes rouge-1, rouge1 and 1 alike, in any case. */
    static Overlap named(String name) {
        String spelt = "rouge-" + name.toLowerCase(Locale.ROOT).replaceFirst("^rouge[-_]?", "");
        return Arrays.stream(values())
                .filter(each -> each.variant.equals(spelt))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "expected rouge-1, rouge-2 or rouge-l, found " + Words.quote(name)));
    }

    Ratio score(List<String> expected, List<String> found) throws Failure {
        Sequences tokens = this == BIGRAMS
                ? Sequences.ofTokens(pairs(expected), pairs(found))
                : Sequences.ofTokens(expected, found);
        return Ratio.f1(
                this == SUBSEQUENCE ? longestSubsequence(tokens) : shared(tokens),
                tokens.shorter.length,
                tokens.longer.length);
    }

    private static List<String> pairs(List<String> tokens) {
        return IntStream.range(1, tokens.size())
                .mapToObj(i -> tokens.get(i - 1) + " " + tokens.get(i))
                .toList();
    }

    private static int shared(Sequences tokens) {
        int[] left = new int[tokens.alphabet];
        for (int token : tokens.shorter) {
            left[token]++;
        }
        int shared = 0;
        for (int token : tokens.longer) {
            shared += left[token]-- > 0 ? 1 : 0;
        }
        return shared;
    }

    /** The bit-parallel method of Crochemore and others, 64 rows at a time, with a carry for each column. */
    private static int longestSubsequence(Sequences tokens) throws Failure {
        tokens.requireAffordable(tokens.longer.length);
        long[] masks = new long[tokens.alphabet];
        byte[] carries = new byte[tokens.longer.length];
        int length = 0;
        for (int top = 0; top < tokens.shorter.length; top += Long.SIZE) {
            int rows = Math.min(Long.SIZE, tokens.shorter.length - top);
            tokens.toggleMasks(masks, top, rows);
            long unused = -1;
            for (int column = 0; column < carries.length; column++) {
                long matched = unused & masks[tokens.longer[column]];
                long sum = unused + matched + carries[column];
                carries[column] = (byte) ((matched | (unused & ~sum)) >>> (Long.SIZE - 1));
                unused = sum | (unused & ~matched);
            }
            length += Long.bitCount(~unused);
            tokens.toggleMasks(masks, top, rows);
        }
        return length;
    }
}
