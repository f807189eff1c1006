package io.trialgate.pages;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Places the points' numbers and names so that they do not cover each other. Sizes are in percent of a plot on a wide screen. */
final class PlotMarks {
    private static final double PIXELS_ACROSS = 9;
    private static final double NUMBER = 2.3;
    private static final double LETTER = 0.75;
    private static final double LINE = 5.5;
    /** More numbers than this in one place are left on top of each other. */
    private static final int MAX_IN_A_ROW = 6;

    /**
     * A point's number and name.
     *
     * @param shift how many pixels the number stands beside its point
     * @param name empty if there is no room for it
     */
    record Mark(CostPlot.Point point, long shift, String name, boolean nameOnTheLeft) {}

    private record Box(double from, double to, double y) {
        boolean overlaps(Box other) {
            return Math.abs(y - other.y) < LINE && from < other.to - 0.01 && other.from < to - 0.01;
        }
    }

    private PlotMarks() {}

    /** Leaders are placed first, and listed last so that they are drawn on top. */
    static List<Mark> of(List<CostPlot.Point> unordered) {
        List<CostPlot.Point> points = unordered.stream()
                .sorted(Comparator.comparing(point -> point.variant().standing().place()))
                .toList();
        List<Box> taken = new ArrayList<>();
        for (CostPlot.Point point : points) {
            double step = point.x() > 50 ? -NUMBER : NUMBER;
            taken.add(firstFree(
                            Stream.iterate(point.x(), x -> x + step)
                                    .limit(MAX_IN_A_ROW)
                                    .map(x -> number(x, point)),
                            taken)
                    .orElse(number(point.x(), point)));
        }
        List<Mark> marks = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            CostPlot.Point point = points.get(i);
            Box number = taken.get(i);
            double width = 1 + LETTER * point.name().length();
            Optional<Box> name = firstFree(
                    Stream.of(
                                    new Box(number.to, number.to + width, number.y),
                                    new Box(number.from - width, number.from, number.y))
                            .filter(box -> box.from >= 0 && box.to <= 100),
                    taken);
            name.ifPresent(taken::add);
            marks.add(
                    0,
                    new Mark(
                            point,
                            Math.round(PIXELS_ACROSS * (number.from + NUMBER / 2 - point.x())),
                            name.isPresent() ? point.name() : "",
                            name.isPresent() && name.get().from < number.from));
        }
        return marks;
    }

    private static Box number(double x, CostPlot.Point point) {
        return new Box(x - NUMBER / 2, x + NUMBER / 2, point.y());
    }

    private static Optional<Box> firstFree(Stream<Box> places, List<Box> taken) {
        return places.filter(box -> taken.stream().noneMatch(box::overlaps)).findFirst();
    }
}
