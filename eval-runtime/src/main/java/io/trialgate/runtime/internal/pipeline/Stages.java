package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.store.StoredRun;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The order in which a run's batches are taken, and whether a stage is still worth its cost. */
public final class Stages {
    private Stages() {}

    /** A batch of a suite. */
    public record Lot(LoadedSuite suite, int number) {
        public int stage() {
            return suite.stage();
        }
    }

    public static List<Lot> lots(LoadedEval eval, StoredRun run) {
        return eval.suites().stream()
                .sorted(Comparator.comparingInt(LoadedSuite::stage))
                .flatMap(suite -> run.record().suites().stream()
                        .filter(stored -> stored.name().equals(suite.name()))
                        .flatMap(stored -> stored.batches().stream())
                        .map(number -> new Lot(suite, number)))
                .toList();
    }

    public static boolean failedBefore(int stage, LoadedEval eval, Outcome soFar) {
        Set<String> earlier = eval.suites().stream()
                .filter(suite -> suite.stage() < stage)
                .map(LoadedSuite::name)
                .collect(Collectors.toSet());
        return soFar.reasons().stream()
                .anyMatch(reason -> reason.decision() == Decision.FAIL
                        && (reason.suite() == null || earlier.contains(reason.suite())));
    }
}
