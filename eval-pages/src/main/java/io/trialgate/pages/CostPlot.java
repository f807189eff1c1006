package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Status;
import io.trialgate.domain.gate.StandingPhrases;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.value.Words;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Each variant's pass rate against what it costs. */
final class CostPlot {
    /** Costs that are further apart than this are set on a logarithmic axis. */
    private static final int WIDEST_RATIO = 30;

    private static final int MAX_NAME_LENGTH = 28;

    /** What the horizontal axis shows, in the order of preference. */
    enum Measure {
        COST("cost", "Cost of the target for 1,000 trials", ""),
        TOKENS(
                "tokens",
                "Tokens for one trial, with those of judges",
                "Not every variant has a cost, so tokens stand in for it."),
        LATENCY(
                "latency",
                "Median latency in ms",
                "Not every variant has a cost or a count of tokens, so latency stands in for them.");

        final String noun;
        final String axis;
        final String why;

        Measure(String noun, String axis, String why) {
            this.noun = noun;
            this.axis = axis;
            this.why = why;
        }

        /** Totals are divided by the trials that ran, so that a variant does not look cheap for having been cut short. */
        Optional<Double> of(Variant variant) {
            Figures figures = variant.standing().figures();
            long ran = figures.trialCount() - figures.count(Status.NOT_RUN);
            if (ran == 0 || figures.metric("pass_rate").isEmpty()) {
                return Optional.empty();
            }
            return switch (this) {
                case COST -> figures.metric("cost_target").map(total -> 1000 * total.value() / ran);
                case TOKENS -> figures.metric("tokens").map(total -> total.value() / ran);
                case LATENCY -> figures.metric("latency_p50").map(Estimate::value);
            };
        }
    }

    /** A variant's mark. Places are in percent of the plot, from its top left. */
    record Point(Variant variant, double x, double y, double top, double bottom, String name, String description) {}

    final Measure measure;
    final Scale up;
    final Scale across;
    private final boolean logarithmic;
    private final List<Variant> plotted;
    private final List<Variant> missing;

    private CostPlot(Measure measure, List<Variant> variants) {
        this.measure = measure;
        plotted = variants.stream().filter(each -> measure.of(each).isPresent()).toList();
        missing = variants.stream().filter(each -> measure.of(each).isEmpty()).toList();
        DoubleSummaryStatistics costs = plotted.stream().mapToDouble(this::cost).summaryStatistics();
        logarithmic = costs.getMin() > 0 && costs.getMax() / costs.getMin() > WIDEST_RATIO;
        across = logarithmic
                ? new Scale(Math.floor(Math.log10(costs.getMin())), Math.ceil(Math.log10(costs.getMax())), 1)
                : Scale.covering(0, costs.getMax());
        up = Scale.covering(
                plotted.stream()
                        .mapToDouble(each -> Trend.low(rate(each)))
                        .min()
                        .orElse(0),
                plotted.stream()
                        .mapToDouble(each -> Trend.high(rate(each)))
                        .max()
                        .orElse(1));
    }

    /** By the first measure that the most variants have. Empty if none has any that is above zero. */
    static Optional<CostPlot> of(List<Variant> variants) {
        return Stream.of(Measure.values())
                .filter(measure ->
                        variants.stream().anyMatch(each -> measure.of(each).orElse(0.0) > 0))
                .map(measure -> new CostPlot(measure, variants))
                .reduce((best, next) -> next.plotted.size() > best.plotted.size() ? next : best);
    }

    List<PlotMarks.Mark> marks() {
        return PlotMarks.of(plotted.stream().map(this::point).toList());
    }

    String tick(double place) {
        return Scale.plain(logarithmic ? Math.pow(10, place) : place);
    }

    String axis() {
        return measure.axis + (logarithmic ? " (logarithmic)" : "");
    }

    String caption() {
        return Stream.of(
                        "Higher and further left is better. Bars are 95% intervals, and filled dots are the leaders.",
                        marks().stream().anyMatch(mark -> mark.shift() != 0)
                                ? "Dots that would cover each other are moved aside from their bars."
                                : "",
                        measure.why,
                        missing.isEmpty()
                                ? ""
                                : "Not plotted, for lack of a measurement: " + Variant.named(missing) + ".")
                .filter(sentence -> !sentence.isEmpty())
                .collect(joining(" "));
    }

    private Point point(Variant variant) {
        Estimate rate = rate(variant);
        double cost = cost(variant);
        return new Point(
                variant,
                across.percent(logarithmic ? Math.log10(cost) : cost),
                up.fromTop(rate.value()),
                up.fromTop(Trend.high(rate)),
                up.fromTop(Trend.low(rate)),
                Words.shorten(variant.label(), MAX_NAME_LENGTH),
                variant.label() + ": " + StandingPhrases.passRate(variant.standing()) + ", "
                        + StandingPhrases.place(variant.standing()) + ". " + measure.axis + ": " + Scale.plain(cost));
    }

    private double cost(Variant variant) {
        return measure.of(variant).orElseThrow();
    }

    private static Estimate rate(Variant variant) {
        return variant.standing().figures().metric("pass_rate").orElseThrow();
    }
}
