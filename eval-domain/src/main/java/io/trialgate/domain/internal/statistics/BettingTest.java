package io.trialgate.domain.internal.statistics;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Tests whether some values from 0 to 1 add up to more than a total, from those that have been drawn so far at random and
 * without replacement (Waudby-Smith and Ramdas, 2020). Each of several fortunes bets that the next value is above what the
 * rest must average to reach the total. If the sum is no greater than the total, no bet gains on average, and by Ville's
 * inequality their mean ever reaches 1/risk with a chance of at most that risk.
 *
 * <p>A value may come with a forecast, such as what the case scored in an earlier run. The forecasts' sum is known, so
 * subtracting a part of each changes nothing that is tested, and takes out the noise that they explain.
 *
 * <p>The stakes are fixed beforehand, so raising a value never lowers a fortune. A value that is not known yet can therefore
 * be given as its worst.
 */
public final class BettingTest {
    private static final int STAKES = 12;
    /** The boldest stake suits a mean that lies this far above the threshold, in log-odds. */
    private static final double FARTHEST = 3;
    /** The most cautious suits this many standard errors of the whole set. Any nearer, nearly all must be drawn anyway. */
    private static final double NEAREST = 4;

    private static final double[] WITH_FORECASTS = {0, 0.5, 1};
    private static final double[] WITHOUT_FORECASTS = {0};
    /** More than the rounding of a sum, so that a sum which equals the total is not taken to exceed it. */
    private static final double ROUNDING = 1e-6;

    private final List<WealthProcesses> bets = new ArrayList<>();
    private final double goal;
    private double missing;
    private int left;

    /**
     * Begins a test.
     *
     * @param count how many values there are
     * @param forecastSum of all their forecasts, each from 0 to 1; empty if there are none
     */
    public BettingTest(int count, double total, OptionalDouble forecastSum, double risk) {
        for (double weight : forecastSum.isPresent() ? WITH_FORECASTS : WITHOUT_FORECASTS) {
            bets.add(new WealthProcesses(
                    count, weight, (total + weight * (count - forecastSum.orElse(0))) / (1 + weight)));
        }
        this.goal = bets.size() * STAKES / risk;
        this.missing = total;
        this.left = count;
    }

    /** True if the values so far show that the sum is more than the total. */
    public boolean isWon() {
        double sum = 0;
        for (WealthProcesses each : bets) {
            sum += each.sum;
        }
        return missing < -ROUNDING || sum >= goal;
    }

    /** Takes the next value that was drawn. */
    public void add(double value, double forecast) {
        for (WealthProcesses each : bets) {
            each.add(value, forecast, left);
        }
        missing -= value;
        left--;
    }

    /** The fortunes of all stakes, with one weight on the forecasts. */
    private static final class WealthProcesses {
        private final double weight;
        private final double[] stakes;
        private final double[] fortunes = new double[STAKES];
        private double missing;
        private double sum;

        WealthProcesses(int count, double weight, double total) {
            this.weight = weight;
            this.stakes = stakes(count, Doubles.constrainToRange(total / Math.max(1, count), 0.001, 0.999));
            this.missing = total;
            Arrays.fill(fortunes, 1);
        }

        void add(double value, double forecast, int left) {
            double adjusted = (value + weight * (1 - forecast)) / (1 + weight);
            double ratio = adjusted / (Math.max(missing, ROUNDING) / left);
            sum = 0;
            for (int i = 0; i < STAKES; i++) {
                fortunes[i] *= 1 + stakes[i] * (ratio - 1);
                sum += fortunes[i];
            }
            missing -= adjusted;
        }

        /** The Kelly stakes for passes and failures whose rate lies above this mean, by distances in a geometric series. */
        private static double[] stakes(int count, double mean) {
            double nearest = Math.min(1, NEAREST / Math.sqrt(count * mean * (1 - mean)));
            double[] stakes = new double[STAKES];
            for (int i = 0; i < STAKES; i++) {
                double distance = nearest * Math.pow(FARTHEST / nearest, i / (STAKES - 1.0));
                double rate = mean / (mean + (1 - mean) * Math.exp(-distance));
                stakes[i] = (rate - mean) / (1 - mean);
            }
            return stakes;
        }
    }
}
