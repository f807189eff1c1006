package io.trialgate.pages;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.results.Timing;
import java.util.Optional;

/** A trial's time, tokens and cost. What was not measured is empty, never zero. */
public final class Measurements {
    private Measurements() {}

    public static Optional<Long> millis(Timing timing, Trial trial) {
        return Optional.of(timing.millis(trial)).filter(millis -> millis != Effort.UNTIMED);
    }

    public static Optional<Long> tokens(Trial trial) {
        return Optional.of(trial.spend())
                .filter(spend -> spend.replies() > 0 && spend.uncounted() == 0)
                .map(Spend::tokens);
    }

    public static Optional<String> cost(Trial trial) {
        return Optional.of(trial.spend())
                .filter(spend -> spend.replies() > 0 && spend.unpriced() == 0)
                .map(spend -> spend.cost().toPlainString());
    }
}
