package io.trialgate.domain.internal.results;

import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.internal.statistics.SampleRange;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.Times;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The running results of one {@link Scope} of a suite. */
public final class Slice implements MetricSource {
    private final CaseValues<StatusCounts> values = new CaseValues<>(StatusCounts::copy, false);
    private final Times latencies = new Times(Timing.LATENCY);
    private final Times firstTokens = new Times(Timing.FIRST_TOKEN);
    private final SpendSum target = new SpendSum();
    private final SpendSum judge = new SpendSum();
    private final SpendSum tools = new SpendSum();
    private final SpendSum user = new SpendSum();
    private final IdSet failing = new IdSet();
    private final IdSet unresolved = new IdSet();
    private final IdSet withErrors = new IdSet();
    private final IdSet mixed = new IdSet();
    private long cases;

    Slice() {}

    void add(String id, CaseScorer scored, int cluster) {
        StatusCounts counts = scored.counts;
        cases++;
        values.add(counts, scored.lowestScore(), scored.highestScore(), cluster);
        target.merge(scored.target);
        judge.merge(scored.judge);
        tools.merge(scored.tools);
        user.merge(scored.user);
        failing.addIf(counts.failed() > 0, id);
        unresolved.addIf(counts.unresolved() > 0, id);
        withErrors.addIf(counts.errors() > 0, id);
        mixed.addIf(counts.isMixed(), id);
    }

    void addTimes(List<Trial> trials) {
        for (Trial trial : trials) {
            latencies.add(trial);
            firstTokens.add(trial);
        }
    }

    void merge(Slice other) {
        values.merge(other.values);
        latencies.merge(other.latencies);
        firstTokens.merge(other.firstTokens);
        target.merge(other.target);
        judge.merge(other.judge);
        tools.merge(other.tools);
        user.merge(other.user);
        failing.merge(other.failing);
        unresolved.merge(other.unresolved);
        withErrors.merge(other.withErrors);
        mixed.merge(other.mixed);
        cases += other.cases;
    }

    @Override
    public long cases() {
        return cases;
    }

    public int fewestTrials() {
        return values.kinds().mapToInt(StatusCounts::trials).min().orElse(0);
    }

    public int mostTrials() {
        return values.kinds().mapToInt(StatusCounts::trials).max().orElse(0);
    }

    /** The share of a case's trials that have this status, averaged over the cases. */
    public double share(Status status) {
        return values.kinds()
                        .mapToDouble(counts -> (double) values.casesOf(counts) * counts.of(status) / counts.trials())
                        .sorted()
                        .sum()
                / cases;
    }

    /** Cases with a failing trial. */
    public CaseIds failing() {
        return failing.toIds();
    }

    @Override
    public CaseIds unresolved() {
        return unresolved.toIds();
    }

    @Override
    public CaseIds casesThatWorsened(Metric metric) {
        return switch (metric.kind()) {
            case UNSTABLE_RATE -> mixed.toIds();
            case ERROR_RATE, TIMEOUT_RATE -> withErrors.toIds();
            default -> metric.isQuality() ? failing() : CaseIds.NONE;
        };
    }

    @Override
    public Measurement read(Metric metric) {
        Measurement reading = switch (metric.kind()) {
            case SCORE -> score();
            case LATENCY_P50, LATENCY_P95 -> Measurement.percentile(latencies, metric);
            case TTFT_P50, TTFT_P95 -> Measurement.percentile(firstTokens, metric);
            case TOKENS, COST -> spent().read(metric.kind());
            default -> rate(metric);
        };
        long notRun = metric.isObserved() ? trials(Status.NOT_RUN) : 0;
        return notRun == 0
                ? reading
                : reading.lacking(Words.count(notRun, "trial") + " did not run", !metric.isRate() && !metric.isTime());
    }

    Figures figures() {
        Map<Status, Long> trials = new EnumMap<>(Status.class);
        for (Status status : Status.values()) {
            trials.put(status, trials(status));
        }
        Map<String, @Nullable Estimate> all = new LinkedHashMap<>();
        for (Metric.Kind kind : Metric.Kind.values()) {
            switch (kind) {
                case PASS_AT, PASS_ALL ->
                    IntStream.rangeClosed(2, fewestTrials())
                            .forEach(k -> report(Metric.of(kind).withTrials(k), all));
                case TOKENS, COST -> all.put(Words.of(kind), total(spent(), kind));
                default -> report(Metric.of(kind), all);
            }
        }
        all.put("cost_target", total(target, Metric.Kind.COST));
        all.put("cost_judge", total(judge, Metric.Kind.COST));
        all.put("cost_tools", total(tools, Metric.Kind.COST));
        all.put("cost_user", total(user, Metric.Kind.COST));
        Map<String, Estimate> measured = new LinkedHashMap<>();
        all.forEach((name, estimate) -> measured.compute(name, (key, none) -> estimate));
        return new Figures(cases, values.clusters(), trials, measured);
    }

    /** The figures of more cases than these, with the rates of these, which are a sample that was ended by looking. */
    Figures asSampleOf(Figures all) {
        Map<String, Estimate> metrics = new LinkedHashMap<>();
        all.metrics().forEach((name, ofAll) -> {
            // Only a rate has an interval.
            Metric rate = ofAll.low() == null ? null : Metric.parse(name);
            metrics.compute(
                    name, (key, none) -> rate == null ? ofAll : read(rate).anytimeEstimate(rate));
        });
        return new Figures(all.cases(), all.clusters(), all.trials(), metrics);
    }

    private void report(Metric metric, Map<String, @Nullable Estimate> all) {
        all.put(metric.name(), read(metric).estimate(metric));
    }

    private static @Nullable Estimate total(SpendSum spent, Metric.Kind kind) {
        BigDecimal total = spent.whole(kind);
        return total == null ? null : Estimate.of(total.doubleValue());
    }

    private Measurement rate(Metric metric) {
        int fewest = fewestTrials();
        if (fewest < metric.trialsNeeded()) {
            return Measurement.unmeasured("a case has only " + Words.count(fewest, "trial"));
        }
        return values.rate(counts -> metric.isObserved() && counts.ran() == 0 ? null : Rate.of(metric, counts));
    }

    private Measurement score() {
        SampleRange scores = values.scores();
        return cases == 0
                ? Measurement.unmeasured("there are no cases")
                : Measurement.mean(scores.lowest().mean(), scores);
    }

    private SpendSum spent() {
        SpendSum all = new SpendSum();
        List.of(target, judge, tools, user).forEach(all::merge);
        return all;
    }

    private long trials(Status status) {
        return values.kinds()
                .mapToLong(counts -> counts.of(status) * values.casesOf(counts))
                .sum();
    }
}
