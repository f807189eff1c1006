package io.trialgate.domain.internal.statistics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The values of some cases, each known to lie in a range that narrows as its trials end. They count in the order in which
 * they are drawn, and never in the order of arrival, so quick replies cannot flatter a result.
 */
public final class SequentialSample {
    private static final double NO_FORECAST = 0.5;

    private final List<Entry> picked = new ArrayList<>();
    private final List<Entry> drawn = new ArrayList<>();
    private boolean sorted;
    private boolean hasForecasts;
    private double forecastSum;
    /** Nothing is known of a drawn case of a higher rank. */
    private long lastKnown = -1;

    private static final class Entry {
        static final Comparator<Entry> BY_RANK = Comparator.comparingLong(entry -> entry.rank);

        final long rank;
        final double forecast;
        double low;
        double high;

        Entry(long rank, double forecast) {
            this.rank = rank;
            this.forecast = forecast;
        }
    }

    /** Adds a case that is taken before all others, whatever its rank. */
    public void addPicked(long rank, ValueRange value) {
        add(picked, new Entry(rank, NO_FORECAST), value);
    }

    /** Adds a case that is taken in the order of the ranks. */
    public void addDrawn(long rank, ValueRange value, OptionalDouble forecast) {
        Entry entry = new Entry(rank, forecast.orElse(NO_FORECAST));
        add(drawn, entry, value);
        hasForecasts |= forecast.isPresent();
        forecastSum += entry.forecast;
        noteKnown(entry);
    }

    public boolean has(long rank) {
        return find(picked, rank).or(() -> find(drawn, rank)).isPresent();
    }

    /** Narrows the range of the case of this rank, if there is one. */
    public void update(long rank, ValueRange value) {
        find(picked, rank).ifPresent(entry -> set(entry, value));
        find(drawn, rank).ifPresent(entry -> {
            set(entry, value);
            noteKnown(entry);
        });
    }

    public int size() {
        return picked.size() + drawn.size();
    }

    /** The sum, with what is unknown at its worst. */
    public double lowestSum() {
        return Stream.concat(picked.stream(), drawn.stream())
                .mapToDouble(entry -> entry.low)
                .sum();
    }

    public double highestSum() {
        return Stream.concat(picked.stream(), drawn.stream())
                .mapToDouble(entry -> entry.high)
                .sum();
    }

    /** True if it is shown, at this risk, that even the values' worst ends will add up to at least the total. */
    public boolean reaches(double total, double risk) {
        return exceeds(total, entry -> entry.low, entry -> entry.forecast, forecastSum, risk);
    }

    /** True if it is shown, at this risk, that even their best ends will add up to less. */
    public boolean misses(double total, double risk) {
        return exceeds(
                size() - total, entry -> 1 - entry.high, entry -> 1 - entry.forecast, drawn.size() - forecastSum, risk);
    }

    private boolean exceeds(
            double total,
            ToDoubleFunction<Entry> value,
            ToDoubleFunction<Entry> forecast,
            double forecasts,
            double risk) {
        sort();
        BettingTest test = new BettingTest(
                drawn.size(),
                total - picked.stream().mapToDouble(value).sum(),
                hasForecasts ? OptionalDouble.of(forecasts) : OptionalDouble.empty(),
                risk);
        for (Entry entry : drawn) {
            if (test.isWon() || entry.rank > lastKnown) {
                break;
            }
            test.add(value.applyAsDouble(entry), forecast.applyAsDouble(entry));
        }
        return test.isWon();
    }

    private void add(List<Entry> entries, Entry entry, ValueRange value) {
        set(entry, value);
        entries.add(entry);
        sorted = false;
    }

    private static void set(Entry entry, ValueRange value) {
        entry.low = value.low();
        entry.high = value.high();
    }

    private void noteKnown(Entry entry) {
        if (entry.low > 0 || entry.high < 1) {
            lastKnown = Math.max(lastKnown, entry.rank);
        }
    }

    private Optional<Entry> find(List<Entry> entries, long rank) {
        sort();
        int place = Collections.binarySearch(entries, new Entry(rank, NO_FORECAST), Entry.BY_RANK);
        return place < 0 ? Optional.empty() : Optional.of(entries.get(place));
    }

    private void sort() {
        if (!sorted) {
            picked.sort(Entry.BY_RANK);
            drawn.sort(Entry.BY_RANK);
            sorted = true;
        }
    }
}
