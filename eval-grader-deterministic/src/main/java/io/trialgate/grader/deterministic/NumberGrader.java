package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The last number on each side has the same value, within the tolerances. */
final class NumberGrader implements Grader {
    /** What a failed formula leaves in a cell. It ends in a digit, and is no answer. */
    private static final String SPREADSHEET_ERROR = "#DIV/0!";

    private final BigDecimal tolerance;
    private final BigDecimal relativeTolerance;

    NumberGrader(Options options) {
        tolerance = options.amount("tolerance").orElse(BigDecimal.ZERO);
        relativeTolerance = options.amount("relative_tolerance").orElse(BigDecimal.ZERO);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<BigDecimal> keys = new ArrayList<>(1);
        for (Value key : Keys.oneOrMany(trial)) {
            keys.add(read(key)
                    .filter(number -> !key.text().strip().equals(SPREADSHEET_ERROR))
                    .orElseThrow(() -> Keys.unusable("a number", key)));
        }
        Value actual = trial.actual();
        BigDecimal found = read(actual)
                .orElseThrow(() -> Failure.unreadable("expected " + Reasons.some(keys, this::describe)
                        + ", found no number in " + Reasons.show(actual)));
        for (BigDecimal key : keys) {
            if (found.subtract(key).abs().compareTo(margin(key)) <= 0) {
                return Grade.pass();
            }
        }
        return Grade.fail("expected " + (keys.size() > 1 ? "one of " : "") + Reasons.some(keys, this::describe)
                + ", found " + Reasons.show(Value.of(found)));
    }

    private static Optional<BigDecimal> read(Value value) {
        if (value.isNumber()) {
            return Optional.of(value.number());
        }
        return value.isText() ? Numerals.last(value.text()) : Optional.empty();
    }

    private BigDecimal margin(BigDecimal key) {
        return tolerance.max(relativeTolerance.multiply(key.abs()));
    }

    private String describe(BigDecimal key) {
        BigDecimal margin = margin(key);
        return Reasons.show(Value.of(key)) + (margin.signum() == 0 ? "" : " ± " + Reasons.show(Value.of(margin)));
    }
}
