package io.trialgate.grader.deterministic;

import com.google.common.collect.Maps;
import io.trialgate.ports.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two sequences whose symbols are numbered from 0 up to {@code alphabet}, so that a symbol can index a table. */
final class Sequences {
    private static final int LATIN_1 = 256;
    private static final long MAX_STEPS = 1_000_000_000;

    final int[] shorter;
    final int[] longer;
    final int alphabet;

    private Sequences(int[] first, int[] second, int alphabet) {
        shorter = first.length <= second.length ? first : second;
        longer = first.length <= second.length ? second : first;
        this.alphabet = alphabet;
    }

    static Sequences ofCodePoints(String first, String second) {
        Map<Integer, Integer> numbers = new HashMap<>();
        return new Sequences(number(first, numbers), number(second, numbers), LATIN_1 + numbers.size());
    }

    static Sequences ofTokens(List<String> first, List<String> second) {
        Map<String, Integer> numbers = Maps.newHashMapWithExpectedSize(first.size() + second.size());
        return new Sequences(number(first, numbers), number(second, numbers), numbers.size());
    }

    /** Refuses work that would take more than a few seconds: so many columns for every 64 rows. */
    void requireAffordable(long columns) throws Failure {
        if (shorter.length / Long.SIZE * columns > MAX_STEPS) {
            throw Failure.grader(
                    "the texts are too long and too unlike to compare; the limit is about 250,000 characters or tokens each");
        }
    }

    /** Flips, for each of up to 64 symbols of the shorter sequence, its bit in that symbol's mask. Twice undoes it. */
    void toggleMasks(long[] masks, int from, int rows) {
        for (int row = 0; row < rows; row++) {
            masks[shorter[from + row]] ^= 1L << row;
        }
    }

    private static int[] number(String text, Map<Integer, Integer> numbers) {
        int[] symbols = new int[text.codePointCount(0, text.length())];
        int at = 0;
        for (int i = 0; i < symbols.length; i++) {
            int point = text.codePointAt(at);
            at += Character.charCount(point);
            symbols[i] = point < LATIN_1 ? point : LATIN_1 + numberOf(point, numbers);
        }
        return symbols;
    }

    private static int[] number(List<String> tokens, Map<String, Integer> numbers) {
        int[] symbols = new int[tokens.size()];
        Arrays.setAll(symbols, i -> numberOf(tokens.get(i), numbers));
        return symbols;
    }

    private static <T> int numberOf(T symbol, Map<T, Integer> numbers) {
        Integer known = numbers.putIfAbsent(symbol, numbers.size());
        return known != null ? known : numbers.size() - 1;
    }
}
