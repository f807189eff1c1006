package io.trialgate.pages;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.results.SuiteResult;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** Chooses the trials that the page shows, most important first. It reads no text, and its memory is bounded. */
final class TrialSelection {
    static final int MAX_TRIALS = 2000;

    /** Within a tier, suites and statuses take turns, so that a flood of one kind hides no other. */
    static final Comparator<Pick> BY_PRIORITY =
            Comparator.comparing(Pick::tier).thenComparingLong(Pick::turn).thenComparingLong(Pick::position);

    enum Tier {
        CRITICAL,
        REGRESSED,
        NAMED_BY_A_REASON,
        NOT_PASSED,
        PASSED_IN_A_NAMED_CASE,
        PASSED
    }

    record Key(String suite, String id, int trial) {}

    /**
     * A trial that is kept.
     *
     * @param isFirstRegressedTrial whether it is the first failing trial of a regressed case, which is shown beside the baseline's
     * @param turn how many of its suite, tier and status came before it
     * @param position its place in the run
     */
    record Pick(Key key, Tier tier, boolean regressed, boolean isFirstRegressedTrial, long turn, long position) {}

    private record Group(String suite, Tier tier, Status status) {}

    private final PriorityQueue<Pick> kept = new PriorityQueue<>(BY_PRIORITY.reversed());
    private final Map<Group, Long> turns = new HashMap<>();
    private final BiPredicate<String, CaseResult> regressions;
    private long position;

    TrialSelection(BiPredicate<String, CaseResult> regressions) {
        this.regressions = regressions;
    }

    /** Returns a consumer to which to give the suite's cases. */
    Consumer<CaseResult> forSuite(SuiteResult suite, Outcome outcome) {
        Set<String> named = new HashSet<>();
        outcome.reasons().stream()
                .filter(reason -> reason.suite() == null || reason.suite().equals(suite.name()))
                .forEach(reason -> named.addAll(reason.cases().first()));
        return result -> {
            String id = result.label().id();
            boolean regressed = regressions.test(suite.name(), result);
            boolean hasFailed = false;
            for (Trial trial : result.trials()) {
                if (outcome.isLeftOut(trial.status())) {
                    continue;
                }
                boolean isFirstRegressedTrial =
                        regressed && !hasFailed && trial.status().isFailure();
                hasFailed |= trial.status().isFailure();
                Tier tier = tier(result.label(), trial, isFirstRegressedTrial, regressed || named.contains(id));
                long turn = turns.merge(new Group(suite.name(), tier, trial.status()), 1L, Long::sum);
                offer(new Pick(
                        new Key(suite.name(), id, trial.number()),
                        tier,
                        regressed,
                        isFirstRegressedTrial,
                        turn,
                        ++position));
            }
        };
    }

    Collection<Pick> picks() {
        return kept;
    }

    private static Tier tier(CaseLabel label, Trial trial, boolean regressed, boolean named) {
        if (trial.status() == Status.PASSED) {
            return named || label.critical() ? Tier.PASSED_IN_A_NAMED_CASE : Tier.PASSED;
        } else if (label.critical() || !trial.violations().isEmpty()) {
            return Tier.CRITICAL;
        }
        return regressed ? Tier.REGRESSED : named ? Tier.NAMED_BY_A_REASON : Tier.NOT_PASSED;
    }

    private void offer(Pick pick) {
        if (kept.size() < MAX_TRIALS) {
            kept.add(pick);
        } else if (BY_PRIORITY.compare(pick, kept.element()) < 0) {
            kept.remove();
            kept.add(pick);
        }
    }
}
