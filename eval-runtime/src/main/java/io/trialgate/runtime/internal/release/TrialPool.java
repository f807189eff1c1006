package io.trialgate.runtime.internal.release;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Gate;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.runtime.internal.records.Baselines;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredCase;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides a run's rules over its own trials and those of the build's other runs of the same cases and graders. */
final class TrialPool {
    private TrialPool() {}

    /** The answers of the rules; none if every run passed these rules by itself. */
    static List<Reason> decide(RunState candidate, List<BuildRun> others, Baselines baselines) {
        List<RunState> runs = pooled(candidate, others);
        if (runs.stream()
                .allMatch(run -> run.outcome().decision() == Decision.PASS
                        && run.manifest().gate().equals(candidate.manifest().gate()))) {
            return List.of();
        }
        List<CaseIndex> indexes = new ArrayList<>();
        try {
            runs.forEach(run -> indexes.add(CaseIndex.of(run.stored(), suite -> true, StoredCase.Text.ALL, null)));
            Gate gate = Totals.gateOf(candidate.stored()).forPool();
            Totals totals = new Totals(gate, baselines.inheritedFrom(candidate.stored()));
            Totals.readBatches(candidate.stored(), suite -> true, null, (suite, batch) -> {
                Totals.Part part = totals.newPart(suite);
                batch.results().forEach(result -> part.add(withOtherTrials(suite, result, indexes)));
                batch.retired().forEach(id -> part.retire(id, true));
                return () -> totals.add(part);
            });
            return totals.decide(RunJudges.EMPTY).reasons();
        } finally {
            indexes.forEach(CaseIndex::close);
        }
    }

    /** One run for each time that the target was called, since a regrade repeats its origin's trials. */
    private static List<RunState> pooled(RunState candidate, List<BuildRun> others) {
        Set<String> origins = new HashSet<>(Set.of(candidate.origin()));
        List<RunState> runs = new ArrayList<>();
        for (BuildRun other : others) {
            if (other.summary().isPooled()
                    && origins.add(requireNonNull(other.state()).origin())) {
                runs.add(other.state());
            }
        }
        return runs;
    }

    /** Adds only what was observed anew, so neither an unresolved trial nor one from the cache. */
    private static CaseResult withOtherTrials(String suite, CaseResult result, List<CaseIndex> indexes) {
        List<Trial> trials = new ArrayList<>(result.trials());
        for (CaseIndex index : indexes) {
            index.find(suite, result.label().id()).ifPresent(other -> {
                for (int i = 0; i < other.trials().size(); i++) {
                    if (!other.trials().get(i).status().isUnresolved()
                            && !other.evidence().get(i).isCached()) {
                        trials.add(other.trials().get(i));
                    }
                }
            });
        }
        return new CaseResult(result.label(), trials);
    }
}
