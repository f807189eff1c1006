package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.grader.deterministic.NumberReader.Reading;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The number that each side gives as its answer has the same value, within the tolerances. */
final class NumberGrader implements BuiltInGrader {
    private final BigDecimal tolerance;
    private final BigDecimal relativeTolerance;

    NumberGrader(Options options) {
        tolerance = options.amount("tolerance").orElse(BigDecimal.ZERO);
        relativeTolerance = options.amount("relative_tolerance").orElse(BigDecimal.ZERO);
    }

    @Override
    public Grade grade(TrialView trial) throws Failure {
        List<BigDecimal> keys = new ArrayList<>(1);
        for (Value key : AnswerKeys.oneOrMany(trial)) {
            keys.add(readKey(key));
        }
        Reading reading = read(trial.actual());
        BigDecimal found = reading.value()
                .orElseThrow(() -> Failure.unreadable(
                        "expected " + Reasons.some(keys, this::describe) + ", found no single plain number in "
                                + Words.quote(reading.source().strip())));
        for (BigDecimal key : keys) {
            if (found.subtract(key).abs().compareTo(margin(key)) <= 0) {
                return Grade.pass();
            }
        }
        return Grade.fail("expected " + (keys.size() > 1 ? "one of " : "") + Reasons.some(keys, this::describe)
                + ", found " + Reasons.show(Value.of(found)));
    }

    private static BigDecimal readKey(Value key) throws Failure {
        Reading reading = read(key);
        return reading.value()
                .filter(number -> !reading.endsRange())
                .orElseThrow(() -> AnswerKeys.unusable("a single plain number", key));
    }

    private static Reading read(Value value) {
        if (value.isNumber()) {
            return Reading.of(value.number());
        }
        return value.isText() ? NumberReader.read(value.text()) : Reading.none(value.text());
    }

    private BigDecimal margin(BigDecimal key) {
        return tolerance.max(relativeTolerance.multiply(key.abs()));
    }

    private String describe(BigDecimal key) {
        BigDecimal margin = margin(key);
        return Reasons.show(Value.of(key)) + (margin.signum() == 0 ? "" : " ± " + Reasons.show(Value.of(margin)));
    }
}
