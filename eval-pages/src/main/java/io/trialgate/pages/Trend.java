package io.trialgate.pages;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Metric;
import io.trialgate.domain.results.SuiteResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One metric of one suite over an eval's runs. Places are percentages of the plot, from its top left corner.
 *
 * @param name the metric's, or that of a part of the cost, such as {@code cost_judge}
 * @param series unbroken stretches of runs with one evaluator
 */
record Trend(String suite, String name, Metric metric, List<HistoryEntry> steps, Scale scale, List<List<Dot>> series) {
    private static final int MAX_LABELS = 8;

    record Dot(HistoryEntry step, Estimate estimate) {}

    /** The suites of all these runs, the newest run's first. */
    static List<String> suites(List<HistoryEntry> steps) {
        return Lists.reverse(steps).stream()
                .flatMap(step -> step.run().outcome().suites().stream())
                .filter(suite -> !suite.criticalOnly())
                .map(SuiteResult::name)
                .distinct()
                .toList();
    }

    /** The pass rate, every metric that a rule for this suite names, and any other metric that does not merely repeat one of them. */
    static List<Trend> of(String suite, List<HistoryEntry> steps) {
        Set<String> measured = new LinkedHashSet<>();
        Set<String> gated = new HashSet<>();
        for (HistoryEntry step : steps) {
            step.result(suite)
                    .ifPresent(
                            result -> measured.addAll(result.figures().metrics().keySet()));
            step.run().manifest().gate().items().stream()
                    .filter(rule -> rule.get("suite").isAbsent()
                            || rule.get("suite").text().equals(suite))
                    .forEach(rule -> gated.add(rule.get("metric").text()));
        }
        return measured.stream()
                .map(name -> of(suite, name, steps))
                .filter(trend -> !trend.series.isEmpty())
                .filter(trend -> gated.contains(trend.name) || trend.isInformative(measured))
                .toList();
    }

    private static Trend of(String suite, String name, List<HistoryEntry> steps) {
        Metric metric = Metric.parse(name.startsWith("cost_") ? "cost" : name);
        List<List<Dot>> series = new ArrayList<>();
        boolean broken = true;
        double greatest = 0;
        for (HistoryEntry step : steps) {
            broken |= step.marks(suite).contains("E");
            // What a quick run spent on a few cases would look like a saving of the build's.
            Optional<Estimate> estimate = step.result(suite)
                    .filter(result -> !metric.isTotal() || step.run().outcome().trialsLeftOut(result.figures()) == 0)
                    .flatMap(result -> result.figures().metric(name));
            if (estimate.isPresent()) {
                if (broken) {
                    series.add(new ArrayList<>());
                }
                series.get(series.size() - 1).add(new Dot(step, estimate.get()));
                greatest = Math.max(greatest, high(estimate.get()));
                greatest = step.thresholds(suite, name).stream().reduce(greatest, Math::max);
                broken = false;
            }
        }
        return new Trend(
                suite, name, metric, steps, metric.isRate() ? Scale.SHARE : Scale.covering(0, greatest), series);
    }

    private boolean isInformative(Set<String> measured) {
        return switch (metric.kind()) {
            case PASS_RATE -> true;
            case PASS_AT, LATENCY_P50, TTFT_P50 -> false;
            case PASS_ALL -> !measured.contains("pass^" + (metric.trialsNeeded() + 1));
            case SCORE -> dots().anyMatch(dot -> differs(dot, "pass_rate"));
            case COST ->
                dots().anyMatch(dot -> dot.estimate.value() > 0 && (name.equals("cost") || differs(dot, "cost")));
            default -> dots().anyMatch(dot -> dot.estimate.value() > 0);
        };
    }

    /** True unless the same run has the same figure for the other metric. */
    private boolean differs(Dot dot, String other) {
        return dot.step
                .result(suite)
                .flatMap(result -> result.figures().metric(other))
                .filter(figure -> Math.abs(figure.value() - dot.estimate.value()) <= 1e-9)
                .isEmpty();
    }

    double x(HistoryEntry step) {
        return x(step.place() - 0.5);
    }

    /** Between this run and the one before. */
    double edge(HistoryEntry step) {
        return x(step.place() - 1);
    }

    /** Between this run and the next. */
    double end(HistoryEntry step) {
        return x(step.place());
    }

    /** The gate's limits as the path of an SVG, with one level line for each stretch of runs. */
    String thresholds() {
        StringBuilder path = new StringBuilder();
        List<Double> earlier = List.of();
        for (HistoryEntry step : steps) {
            for (double limit : step.thresholds(suite, name)) {
                if (!earlier.contains(limit)) {
                    HistoryEntry last = steps.stream()
                            .skip(step.place())
                            .takeWhile(next -> next.thresholds(suite, name).contains(limit))
                            .reduce(step, (one, next) -> next);
                    path.append("M" + edge(step) + "," + scale.fromTop(limit) + "H" + end(last));
                }
            }
            earlier = step.thresholds(suite, name);
        }
        return path.toString();
    }

    /** The limits of the newest run that has a dot. */
    String newestThresholds() {
        return last().step.thresholds(suite, name).stream().map(this::tick).collect(Collectors.joining(" and "));
    }

    private double x(double place) {
        return Math.round(10_000 * place / steps.size()) / 100.0;
    }

    /** The runs whose numbers are written on the axis, counted back from the newest. */
    boolean isLabelled(HistoryEntry step) {
        return (steps.size() - step.place()) % ((steps.size() + MAX_LABELS - 1) / MAX_LABELS) == 0;
    }

    String tick(double value) {
        return Scale.isPercent(metric)
                ? Scale.plain(100 * value) + "%"
                : Scale.plain(value) + (metric.isTime() ? " ms" : "");
    }

    String spell(Dot dot) {
        return Scale.isPercent(metric) ? ResultPhrases.rate(dot.estimate) : tick(dot.estimate.value());
    }

    Dot last() {
        List<Dot> newest = series.get(series.size() - 1);
        return newest.get(newest.size() - 1);
    }

    static double low(Estimate estimate) {
        return requireNonNullElse(estimate.low(), estimate.value());
    }

    static double high(Estimate estimate) {
        return requireNonNullElse(estimate.high(), estimate.value());
    }

    String path(List<Dot> dots) {
        return dots.stream()
                .map(dot -> x(dot.step) + "," + scale.fromTop(dot.estimate.value()))
                .collect(Collectors.joining(" "));
    }

    private Stream<Dot> dots() {
        return series.stream().flatMap(List::stream);
    }
}
