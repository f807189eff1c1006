package io.trialgate.pages;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.results.Figures;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.results.Times;
import io.trialgate.domain.value.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line chart. Places are percentages of the plot, from its top left corner, so that it fits any width. */
record Chart(String title, String caption, String axis, List<Label> across, List<Label> up, List<Line> lines) {
    private static final int MAX_MARKS = 6;

    record Label(double at, String text) {}

    /** A point; one with text is marked. */
    record Point(double x, double y, String text) {}

    /**
     * A series.
     *
     * @param band the outline of its interval, as SVG points; empty if it has none
     */
    record Line(String name, String style, List<Point> points, String band) {
        /** pass^k is labelled below and pass@k above, unless that would run into the axis. */
        boolean labelsBelow(Point point) {
            return !band.isEmpty() && point.y() < 88;
        }

        String path() {
            return outline(points.stream());
        }
    }

    /** pass^k and pass@k against k; empty if cases have one trial. */
    static Optional<Chart> repeatability(SuiteResult suite) {
        List<Estimate> all = series(suite.figures(), "pass^");
        if (all.size() < 2) {
            return Optional.empty();
        }
        Scale k = new Scale(1, all.size(), 1);
        List<Point> every = points(all, k);
        List<Label> across = IntStream.rangeClosed(1, all.size())
                .filter(i -> isMarked(i, all.size()))
                .mapToObj(i -> new Label(k.percent(i), Integer.toString(i)))
                .toList();
        return Optional.of(new Chart(
                suite.name() + ": repeatability",
                "The chance that a case passes all of k trials (pass^k), or any of them (pass@k). Shading is the 95% interval of pass^k.",
                "k trials",
                across,
                labels(Scale.SHARE, share -> Scale.plain(100 * share) + "%"),
                List.of(
                        new Line(
                                "pass@k",
                                "second",
                                unmarkedWhereShared(points(series(suite.figures(), "pass@"), k), every),
                                ""),
                        new Line("pass^k", "first", every, band(all, k)))));
    }

    /** The time that each share of the trials stayed within; empty if none was timed. */
    static Optional<Chart> times(SuiteResult suite, Times times) {
        if (!times.isMeasured()) {
            return Optional.empty();
        }
        Scale millis = Scale.covering(0, Math.max(4, times.percentile(99).doubleValue()));
        List<Point> points = IntStream.rangeClosed(1, 99)
                .mapToObj(percent -> {
                    double time = times.percentile(percent).doubleValue();
                    return new Point(
                            percent,
                            millis.fromTop(time),
                            percent == 50 || percent == 95 ? Words.number(Math.round(time)) + " ms" : "");
                })
                .toList();
        return Optional.of(new Chart(
                suite.name() + ": " + times.timing().title(),
                "The target's time in milliseconds, from the quickest trial to the 99th percentile. The slowest took "
                        + Words.number(Math.round(times.percentile(100).doubleValue())) + " ms.",
                "percentile of timed trials",
                IntStream.of(1, 25, 50, 75, 95)
                        .mapToObj(percent -> new Label(percent, "p" + percent))
                        .toList(),
                labels(millis, Scale::plain),
                List.of(new Line("", "first", points, ""))));
    }

    /** The marked values, for those who cannot see the chart. */
    String description() {
        return title + ". "
                + lines.stream()
                        .map(line -> line.name() + " "
                                + line.points().stream()
                                        .map(Point::text)
                                        .filter(text -> !text.isEmpty())
                                        .collect(joining(", ")))
                        .collect(joining("; "));
    }

    private static List<Estimate> series(Figures figures, String prefix) {
        return IntStream.iterate(1, k -> k + 1)
                .mapToObj(k -> figures.metric(k == 1 ? "pass_rate" : prefix + k))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    private static List<Point> points(List<Estimate> series, Scale k) {
        return IntStream.rangeClosed(1, series.size())
                .mapToObj(i -> {
                    double share = series.get(i - 1).value();
                    return new Point(
                            k.percent(i),
                            Scale.SHARE.fromTop(share),
                            isMarked(i, series.size()) ? ResultPhrases.percent(share) + "%" : "");
                })
                .toList();
    }

    private static List<Point> unmarkedWhereShared(List<Point> points, List<Point> others) {
        Set<Point> shared = Set.copyOf(others);
        return points.stream()
                .map(point -> shared.contains(point) ? new Point(point.x(), point.y(), "") : point)
                .toList();
    }

    private static String band(List<Estimate> series, Scale k) {
        Deque<Point> edge = new ArrayDeque<>();
        for (int i = 1; i <= series.size(); i++) {
            Estimate estimate = series.get(i - 1);
            edge.addFirst(new Point(
                    k.percent(i), Scale.SHARE.fromTop(requireNonNullElse(estimate.low(), estimate.value())), ""));
            edge.addLast(new Point(
                    k.percent(i), Scale.SHARE.fromTop(requireNonNullElse(estimate.high(), estimate.value())), ""));
        }
        return outline(edge.stream());
    }

    /** Counts back from the last, which matters most. */
    private static boolean isMarked(int k, int last) {
        return (last - k) % ((last + MAX_MARKS - 1) / MAX_MARKS) == 0;
    }

    private static List<Label> labels(Scale scale, Function<Double, String> text) {
        return scale.ticks().stream()
                .map(tick -> new Label(scale.fromTop(tick), text.apply(tick)))
                .toList();
    }

    private static String outline(Stream<Point> points) {
        return points.map(point -> point.x() + "," + point.y()).collect(joining(" "));
    }
}
