package io.trialgate.domain.agreement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;

/** A figure of a square table, with labels as rows and verdicts as columns. It is NaN where it is undefined. */
enum TableStatistic {
    ACCURACY,
    BALANCED_ACCURACY,
    /** F1, with the first row as the positive class. */
    F1,
    MEAN_F1,
    KAPPA;

    private static final double STEP = 1e-4;

    double of(double[][] table) {
        return switch (this) {
            case ACCURACY -> accuracy(table);
            case BALANCED_ACCURACY ->
                labelled(table).count() < 2
                        ? Double.NaN
                        : labelled(table)
                                .mapToDouble(i -> table[i][i] / row(table, i))
                                .average()
                                .orElseThrow();
            case F1 -> row(table, 0) == 0 ? Double.NaN : f1(table, 0);
            case MEAN_F1 ->
                labelled(table).mapToDouble(i -> f1(table, i)).average().orElseThrow();
            case KAPPA -> labelled(table).count() < 2 ? Double.NaN : kappa(table);
        };
    }

    /**
     * A one-sided bound, made like that of a pass rate: a Beta fit to the Bayesian bootstrap, with one more item in the
     * cell that moves the figure furthest that way. The variance is the delta method's. So a judge that made no mistake
     * on a few items still has a wide interval, and for accuracy it is Clopper and Pearson's.
     */
    double bound(double[][] table, double confidence, boolean lower) {
        double[][] padded = padded(table, lower ? -1 : 1);
        double floor = this == KAPPA ? -1 : 0;
        double width = 1 - floor;
        double mu = (of(padded) - floor) / width;
        double t = mu * (1 - mu) * width * width / variance(padded) - 1;
        if (!(t > 0 && Double.isFinite(t))) {
            return lower ? floor : 1;
        }
        double bound = floor
                + width
                        * BetaDistribution.of(mu * t, (1 - mu) * t)
                                .inverseCumulativeProbability(lower ? 1 - confidence : confidence);
        return lower ? Math.min(bound, of(table)) : Math.max(bound, of(table));
    }

    private double[][] padded(double[][] table, int direction) {
        return labelled(table)
                .boxed()
                .flatMap(i -> IntStream.range(0, table.length).mapToObj(j -> plus(table, i, j, 1)))
                .max(Comparator.comparingDouble(candidate -> direction * of(candidate)))
                .orElseThrow();
    }

    private double variance(double[][] table) {
        double sum = 0;
        for (int i = 0; i < table.length; i++) {
            for (int j = 0; j < table.length; j++) {
                double step = STEP * table[i][j];
                if (step > 0) {
                    double slope = (of(plus(table, i, j, step)) - of(plus(table, i, j, -step))) / (2 * step);
                    sum += table[i][j] * slope * slope;
                }
            }
        }
        return sum * total(table) / (total(table) + 1);
    }

    private static double[][] plus(double[][] table, int row, int column, double items) {
        double[][] copy = table.clone();
        copy[row] = table[row].clone();
        copy[row][column] += items;
        return copy;
    }

    private static double accuracy(double[][] table) {
        return labelled(table).mapToDouble(i -> table[i][i]).sum() / total(table);
    }

    private static double f1(double[][] table, int kind) {
        return 2 * table[kind][kind] / (row(table, kind) + column(table, kind));
    }

    private static double kappa(double[][] table) {
        double total = total(table);
        double agreed = labelled(table).mapToDouble(i -> table[i][i]).sum();
        double chance = labelled(table)
                .mapToDouble(i -> row(table, i) * column(table, i))
                .sum();
        return (total * agreed - chance) / (total * total - chance);
    }

    private static IntStream labelled(double[][] table) {
        return IntStream.range(0, table.length).filter(i -> row(table, i) > 0);
    }

    private static double row(double[][] table, int row) {
        return Arrays.stream(table[row]).sum();
    }

    private static double column(double[][] table, int column) {
        return Arrays.stream(table).mapToDouble(row -> row[column]).sum();
    }

    private static double total(double[][] table) {
        return Arrays.stream(table).flatMapToDouble(Arrays::stream).sum();
    }
}
