package io.trialgate.grader.deterministic;

import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The measures of a ranking, as NIST's trec_eval defines them. A result is relevant if its gain is positive. */
enum RankingMeasure {
    RECALL,
    PRECISION,
    MRR,
    MAP,
    NDCG;

    /**
     * Scores a ranking from 0 to 1.
     *
     * @param gains of the results up to the cut-off, in their order
     * @param ideal the gains of all that is relevant, the greatest first; not empty
     */
    double score(int[] gains, int[] ideal, OptionalInt cutOff) {
        int[] ranks = IntStream.rangeClosed(1, gains.length)
                .filter(rank -> gains[rank - 1] > 0)
                .toArray();
        if (ranks.length == 0) {
            return 0;
        }
        return switch (this) {
            case RECALL -> (double) ranks.length / ideal.length;
            case PRECISION -> (double) ranks.length / cutOff.orElse(gains.length);
            case MRR -> 1.0 / ranks[0];
            case MAP ->
                IntStream.range(0, ranks.length)
                                .mapToDouble(i -> (i + 1.0) / ranks[i])
                                .sum()
                        / ideal.length;
            case NDCG -> Math.min(1, discounted(gains, gains.length) / discounted(ideal, cutOff.orElse(ideal.length)));
        };
    }

    private static double discounted(int[] gains, int depth) {
        return IntStream.range(0, Math.min(depth, gains.length))
                .mapToDouble(i -> gains[i] / Math.log(i + 2.0))
                .sum();
    }
}
