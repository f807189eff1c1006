package io.trialgate.domain.internal.results;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.Status;
import io.trialgate.domain.internal.statistics.Moments;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One case's results, as a whole or by one grader.
 *
 * @param lowest with {@code highest}, its mean score in the units of {@link Moments}
 * @param tokens null, like {@code cost}, unless it is known in full
 */
record ScoreSummary(
        StatusCounts counts,
        long lowest,
        long highest,
        @Nullable BigDecimal tokens,
        @Nullable BigDecimal cost) {
    private static final List<String> CELLS = Stream.concat(
                    Stream.of(Status.values()).map(Words::of), Stream.of("timed_out", "retried"))
            .toList();
    private static final Set<String> OTHER_KEYS = Set.of("score", "tokens", "cost");
    private static final int MAX_TRIALS = 100_000_000;
    private static final int MAX_DIGITS = 1000;

    Value.Builder writeTo(Value.Builder object) {
        for (int i = 0; i < StatusCounts.CELLS; i++) {
            if (counts.cell(i) > 0) {
                object.put(CELLS.get(i), counts.cell(i));
            }
        }
        return object.put(
                        "score", lowest == highest ? score(lowest) : Value.list(List.of(score(lowest), score(highest))))
                .put("tokens", tokens == null ? Value.MISSING : Value.of(tokens))
                .put("cost", cost == null ? Value.MISSING : plain(cost));
    }

    /** Reads what {@link #writeTo} wrote into an object that may also have some further keys. */
    static ScoreSummary from(Value object, Set<String> furtherKeys) {
        object.fields()
                .forEach((key, value) -> checkArgument(
                        CELLS.contains(key) || OTHER_KEYS.contains(key) || furtherKeys.contains(key),
                        "unknown key '%s'",
                        key));
        int[] cells = new int[StatusCounts.CELLS];
        for (int i = 0; i < cells.length; i++) {
            Value count = object.get(CELLS.get(i));
            cells[i] = count.isMissing() ? 0 : (int) whole(count, CELLS.get(i), MAX_TRIALS);
        }
        StatusCounts counts = new StatusCounts(cells);
        checkArgument(counts.trials() > 0, "it counts no trials");
        checkArgument(
                Math.max(cells[StatusCounts.TIMED_OUT], cells[StatusCounts.RETRIED]) <= counts.ran(),
                "more trials timed out or were retried than ran");
        Value score = object.get("score");
        boolean isRange = score.items().size() == 2;
        long lowest = units(isRange ? score.get(0) : score);
        long highest = isRange ? units(score.get(1)) : lowest;
        checkArgument(lowest <= highest, "the score %s runs backwards", score);
        checkArgument(
                lowest == highest || counts.passed() < counts.trials(),
                "every trial passed, yet the score %s is open",
                score);
        Value tokens = object.get("tokens");
        Value cost = object.get("cost");
        return new ScoreSummary(
                counts,
                lowest,
                highest,
                tokens.isMissing() ? null : BigDecimal.valueOf(whole(tokens, "tokens", Long.MAX_VALUE)),
                cost.isMissing() ? null : amount(cost, "cost"));
    }

    static long whole(Value value, String key, long most) {
        BigDecimal number = amount(value, key);
        checkArgument(
                number.scale() <= 0 && number.compareTo(BigDecimal.valueOf(most)) <= 0,
                "'%s' is a whole number up to %s, not %s",
                key,
                most,
                value);
        return number.longValue();
    }

    private static BigDecimal amount(Value value, String key) {
        checkArgument(
                value.isNumber()
                        && value.number().signum() >= 0
                        && Math.abs((long) value.number().scale()) <= MAX_DIGITS,
                "'%s' is a number from 0 up, not %s",
                key,
                value.isMissing() ? "missing" : value);
        return value.number().stripTrailingZeros();
    }

    private static long units(Value score) {
        BigDecimal number = amount(score, "score");
        checkArgument(number.compareTo(BigDecimal.ONE) <= 0, "a score is from 0 to 1, not %s", score);
        return number.movePointRight(Moments.DECIMALS).longValue();
    }

    private static Value score(long units) {
        return plain(BigDecimal.valueOf(units, Moments.DECIMALS).stripTrailingZeros());
    }

    private static Value plain(BigDecimal number) {
        return Value.of(number.setScale(Math.max(0, number.scale())));
    }
}
