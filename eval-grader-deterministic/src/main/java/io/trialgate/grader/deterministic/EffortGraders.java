package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The graders that limit what one trial takes. What was not measured is a grader error. */
final class EffortGraders {
    private EffortGraders() {}

    /** The target took at most {@code max}. */
    record Latency(Duration max) implements BuiltInGrader {
        static Latency read(Options options) {
            refuseKeysOfText(options);
            return new Latency(options.required("max", key -> Optional.of(options.duration(key, Duration.ZERO))));
        }

        @Override
        public boolean readsLatency() {
            return true;
        }

        @Override
        public Grade grade(TrialView trial) throws Failure {
            Duration taken = trial.latency();
            return taken.compareTo(max) <= 0
                    ? Grade.pass()
                    : Grade.fail("expected a latency of at most " + Words.number(max.toMillis()) + " ms, found "
                            + Words.number(taken.toMillis()) + " ms");
        }
    }

    /** The target and its tools cost at most {@code max}. A known part that is over the limit fails, whatever the rest cost. */
    record Cost(BigDecimal max) implements BuiltInGrader {
        static Cost read(Options options) {
            refuseKeysOfText(options);
            return new Cost(options.required("max", options::amount));
        }

        @Override
        public boolean readsCost() {
            return true;
        }

        @Override
        public Grade grade(TrialView trial) throws Failure {
            Spend spend = trial.targetSpend();
            if (spend.cost().compareTo(max) > 0) {
                return Grade.fail("expected a cost of at most " + Words.decimal(max) + ", found "
                        + (spend.unpriced() > 0 ? "at least " : "") + Words.decimal(spend.cost()));
            } else if (spend.unpriced() > 0) {
                throw Failure.grader(
                        spend.uncounted() > 0
                                ? "the cost is unknown, since a reply came with no usage"
                                : "the cost is unknown; give the target a 'price'");
            }
            return Grade.pass();
        }
    }

    private static void refuseKeysOfText(Options options) {
        for (String key : List.of("actual", "extract", "expected", "value")) {
            if (options.has(key)) {
                options.problem(
                        key, "'" + key + "' does not go with this grader, which reads no text; its limit is 'max'");
            }
        }
    }
}
