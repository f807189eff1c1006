package io.trialgate.domain.results;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that is measured of a suite, such as {@code pass_rate} or {@code pass^4}. */
public final class Metric {
    /** The families of metrics. */
    public enum Kind {
        PASS_RATE,
        PASS_AT,
        PASS_ALL,
        SCORE,
        UNSTABLE_RATE,
        ERROR_RATE,
        TIMEOUT_RATE,
        RETRY_RATE,
        LATENCY_P50,
        LATENCY_P95,
        TTFT_P50,
        TTFT_P95,
        TOKENS,
        COST
    }

    private final Kind kind;
    private final int k;

    private Metric(Kind kind, int k) {
        this.kind = kind;
        this.k = k;
    }

    /** The metric of this kind; for pass@k and pass^k, that of one trial. */
    public static Metric of(Kind kind) {
        return new Metric(kind, 1);
    }

    /** Reads a metric's name, or throws {@link IllegalArgumentException} with the nearest one. */
    public static Metric parse(String name) {
        if (name.startsWith("pass@") || name.startsWith("pass^")) {
            String k = name.substring("pass@".length());
            checkArgument(
                    k.matches("[1-9][0-9]{0,8}"),
                    "%s needs a number of trials from 1 up, as in %s4",
                    Words.quote(name),
                    name.substring(0, "pass@".length()));
            return new Metric(name.startsWith("pass@") ? Kind.PASS_AT : Kind.PASS_ALL, Integer.parseInt(k));
        }
        List<String> known = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (of(kind).name().equals(name)) {
                return of(kind);
            }
            known.add(of(kind).name().replace("1", "K"));
        }
        throw new IllegalArgumentException(Words.unknown("metric", name, known));
    }

    /** This pass@k or pass^k with another k. */
    public Metric withTrials(int k) {
        checkArgument(k >= 1 && (kind == Kind.PASS_AT || kind == Kind.PASS_ALL), "%s cannot take %s trials", this, k);
        return new Metric(kind, k);
    }

    /** The name that rules and results use. */
    public String name() {
        return switch (kind) {
            case PASS_AT -> "pass@" + k;
            case PASS_ALL -> "pass^" + k;
            default -> Words.of(kind);
        };
    }

    /** Its family. */
    public Kind kind() {
        return kind;
    }

    /** True for a mean over cases from 0 to 1: every metric but times, tokens and cost. */
    public boolean isRate() {
        return !isTime() && !isTotal();
    }

    /** True for a sum over all trials: tokens and cost. */
    public boolean isTotal() {
        return kind == Kind.TOKENS || kind == Kind.COST;
    }

    /** True for a percentile of a time, in milliseconds. */
    public boolean isTime() {
        return timing().isPresent();
    }

    /** The time that it is a percentile of; empty for any other metric. */
    public Optional<Timing> timing() {
        return switch (kind) {
            case LATENCY_P50, LATENCY_P95 -> Optional.of(Timing.LATENCY);
            case TTFT_P50, TTFT_P95 -> Optional.of(Timing.FIRST_TOKEN);
            default -> Optional.empty();
        };
    }

    /** True for the metrics of how well the target did its tasks. */
    public boolean isQuality() {
        return kind == Kind.PASS_RATE || kind == Kind.PASS_AT || kind == Kind.PASS_ALL || kind == Kind.SCORE;
    }

    /** How many trials each case must have for it to be measured. */
    public int trialsNeeded() {
        return kind == Kind.UNSTABLE_RATE ? 2 : k;
    }

    /** True if the metric covers only the trials that ran, and so has no best and worst case for unresolved ones. */
    public boolean isObserved() {
        return !isQuality() && kind != Kind.UNSTABLE_RATE;
    }

    /** Which percentile it is, if it {@link #isTime}. */
    public int percentile() {
        return kind == Kind.LATENCY_P50 || kind == Kind.TTFT_P50 ? 50 : 95;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metric that && kind == that.kind && k == that.k;
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }

    @Override
    public String toString() {
        return name();
    }
}
