package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Trial;
import io.trialgate.domain.results.Timing;
import io.trialgate.domain.value.Words;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** What a trial took, in words. */
    public static String effort(Trial trial) {
        int retries = trial.effort().retries();
        return Stream.of(
                        millis(Timing.LATENCY, trial).map(millis -> Words.number(millis) + " ms"),
                        millis(Timing.FIRST_TOKEN, trial)
                                .map(millis -> "first token after " + Words.number(millis) + " ms"),
                        tokens(trial).map(tokens -> Words.count(tokens, "token")),
                        cost(trial).map(cost -> "cost " + cost),
                        Optional.of("started " + (retries + 1) + " times").filter(unused -> retries > 0))
                .flatMap(Optional::stream)
                .collect(joining(", "));
    }
}
