package io.trialgate.pages;

import io.trialgate.domain.results.Metric;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.LongStream;

/** An axis with round ends, which places values in percent of its length. */
record Scale(double start, double end, double step) {
    static final Scale SHARE = new Scale(0, 1, 0.25);

    /** The shortest round axis that holds both values, with about four steps. */
    static Scale covering(double least, double greatest) {
        double rough = (greatest > least ? greatest - least : 1) / 4;
        double magnitude = Math.pow(10, Math.floor(Math.log10(rough)));
        double ratio = rough / magnitude;
        double step = magnitude * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
        double start = Math.floor(least / step + 1e-9) * step;
        return new Scale(start, Math.max(start + step, Math.ceil(greatest / step - 1e-9) * step), step);
    }

    /** True for the metrics that are written in percent. A score is a plain decimal, as in the rules. */
    static boolean isPercent(Metric metric) {
        return metric.isRate() && metric.kind() != Metric.Kind.SCORE;
    }

    double percent(double value) {
        return Math.round(10_000 * (value - start) / (end - start)) / 100.0;
    }

    String at(double value) {
        return percent(value) + "%";
    }

    /** For an axis that runs upwards. */
    double fromTop(double value) {
        return percent(start + end - value);
    }

    /** How to align a label at this value so that it stays on the axis. */
    String anchor(double value) {
        return percent(value) < 12 ? "start" : percent(value) > 88 ? "end" : "middle";
    }

    List<Double> ticks() {
        long first = Math.round(start / step);
        return LongStream.rangeClosed(first, Math.round(end / step))
                .mapToObj(tick -> tick * step)
                .toList();
    }

    /** To four significant digits, or a whole number with thousands commas. */
    static String plain(double value) {
        double size = Math.abs(value);
        return (value < 0 ? "−" : "")
                + (size >= 1000
                        ? Words.number(Math.round(size))
                        : Words.decimal(BigDecimal.valueOf(size).round(new MathContext(4))));
    }
}
