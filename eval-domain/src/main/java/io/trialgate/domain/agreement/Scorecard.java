package io.trialgate.domain.agreement;

import io.trialgate.domain.results.Estimate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a judge's verdicts compare with people's labels, and with each other. An unreadable verdict stays in every
 * denominator and agrees with nothing, not even with another unreadable one.
 *
 * @param unreadable verdicts, in either order and any repeat
 * @param stable items whose repeats all had one verdict; of none unless there were repeats
 */
public record Scorecard(Confusion confusion, long unreadable, Orders orders, Share stable) {
    static final double TWO_SIDED_95 = 0.975;

    /** Scores the judge on these items, of which there must be at least one. */
    public static Scorecard of(List<Judgement> items) {
        return new Scorecard(
                Confusion.of(items),
                items.stream().mapToLong(Judgement::unreadable).sum(),
                Orders.of(items),
                stability(items));
    }

    public long items() {
        return confusion.items();
    }

    /** Whether the judge gave a verdict that can be set against a label. Without one, nothing was measured. */
    public boolean hasVerdicts() {
        return confusion.judged(Answer.UNREADABLE) < items();
    }

    /** Every figure that these items can give, with its 95% interval. */
    public Map<Figure, Estimate> figures() {
        Map<Figure, Estimate> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            measure(figure, TWO_SIDED_95).ifPresent(estimate -> figures.put(figure, estimate));
        }
        return figures;
    }

    /**
     * A figure between its one-sided bounds, which take unreadable verdicts at their worst and their best; empty if
     * these items cannot give it.
     *
     * @param confidence null for bounds that allow for unreadable verdicts alone
     */
    public Optional<Estimate> measure(Figure figure, @Nullable Double confidence) {
        return switch (figure) {
            case ACCURACY -> measure(TableStatistic.ACCURACY, confidence);
            case BALANCED_ACCURACY -> measure(TableStatistic.BALANCED_ACCURACY, confidence);
            case F1 -> measure(confusion.isOfPairs() ? TableStatistic.MEAN_F1 : TableStatistic.F1, confidence);
            case KAPPA -> measure(TableStatistic.KAPPA, confidence);
            case SENSITIVITY -> confusion.recall(Answer.PASS).measure(confidence);
            case SPECIFICITY -> confusion.recall(Answer.FAIL).measure(confidence);
            case POSITION_CONSISTENCY -> orders.consistency().measure(confidence);
            case PREFERENCE_FAIRNESS -> orders.fairness(confidence);
            case STABILITY -> stable.measure(confidence);
        };
    }

    private Optional<Estimate> measure(TableStatistic statistic, @Nullable Double confidence) {
        double[][] worst = confusion.resolved(false);
        double[][] best = confusion.resolved(true);
        // Chance agreement comes from the verdicts that were given, so an unreadable one is not counted as a wrong
        // label.
        double value = statistic.of(statistic == TableStatistic.KAPPA ? confusion.asGiven() : worst);
        if (Double.isNaN(value)) {
            return Optional.empty();
        }
        double low = confidence == null ? statistic.of(worst) : statistic.bound(worst, confidence, true);
        double high = confidence == null ? statistic.of(best) : statistic.bound(best, confidence, false);
        return Optional.of(new Estimate(value, Math.min(low, value), Math.max(high, value)));
    }

    private static Share stability(List<Judgement> items) {
        long same = 0;
        long mixed = 0;
        long unknown = 0;
        for (Judgement item : items) {
            if (item.verdicts().size() > 1) {
                Set<Answer> given = EnumSet.copyOf(item.verdicts());
                boolean gap = given.remove(Answer.UNREADABLE);
                if (given.size() > 1) {
                    mixed++;
                } else if (gap) {
                    unknown++;
                } else {
                    same++;
                }
            }
        }
        return new Share(same, mixed, unknown);
    }
}
