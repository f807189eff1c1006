package io.trialgate.benchmarks;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * One figure in a file of JMH's results.
 *
 * @param error half the width of JMH's 99.9% interval; NaN after fewer than three iterations
 */
record Score(double value, double error, String unit) {
    /** JMH's own bookkeeping shows as a fraction of a byte, which is steady within a run and differs between runs. */
    private static final double MIN_ERROR_IN_BYTES = 0.5;

    /** Times and bytes allocated, by benchmark and parameters. Throws {@link IllegalArgumentException} with the cause. */
    static Map<String, Score> read(Path file) {
        Map<String, Score> scores = new LinkedHashMap<>();
        for (Value result : parse(file).items()) {
            if (!result.get("benchmark").isText()
                    || !result.at("/primaryMetric/score").isNumber()) {
                throw notResults(file);
            }
            String name = name(result);
            scores.put(name, of(result.get("primaryMetric"), 0));
            Value bytes = result.get("secondaryMetrics").get("gc.alloc.rate.norm");
            if (bytes.get("score").isNumber()) {
                scores.put(name + " allocation", of(bytes, MIN_ERROR_IN_BYTES));
            }
        }
        if (scores.isEmpty()) {
            throw notResults(file);
        }
        return scores;
    }

    boolean canBeComparedWith(Score other) {
        return unit.equals(other.unit) && !Double.isNaN(error + other.error);
    }

    boolean overlaps(Score other) {
        return Math.abs(value - other.value) <= error + other.error;
    }

    boolean isWorseThan(Score other) {
        return unit.startsWith("ops/") ? value < other.value : value > other.value;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,.3f +/- %,.3f %s", value, error, unit);
    }

    private static Value parse(Path file) {
        try {
            return Json.parse(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new IllegalArgumentException(file + ": there is no such file, or it cannot be read", e);
        } catch (Json.MalformedException e) {
            throw new IllegalArgumentException(file + ":" + e.line() + ": not JSON: " + e.getMessage(), e);
        }
    }

    private static IllegalArgumentException notResults(Path file) {
        return new IllegalArgumentException(file + ": expected results that JMH wrote with -rf json");
    }

    private static String name(Value result) {
        StringBuilder name =
                new StringBuilder(result.get("benchmark").text().replace(Score.class.getPackageName() + ".", ""));
        new TreeMap<>(result.get("params").fields())
                .forEach(
                        (key, value) -> name.append(' ').append(key).append('=').append(value.text()));
        return name + " (" + result.get("mode").text() + ")";
    }

    private static Score of(Value metric, double leastError) {
        Value error = metric.get("scoreError");
        return new Score(
                metric.get("score").number().doubleValue(),
                error.isNumber() ? Math.max(leastError, error.number().doubleValue()) : Double.NaN,
                metric.get("scoreUnit").text());
    }
}
