package io.trialgate.runtime;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.release.ReleaseFacts;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.RunView;
import io.trialgate.runtime.internal.diff.CaseChanges;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.RunStore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What a reporter may see of a run. */
record ReportedRun(Run run, RunStore runStore) implements RunView {

    @Override
    public String id() {
        return run.id();
    }

    @Override
    public Instant started() {
        return run.started();
    }

    @Override
    public RunDetails details() {
        return run.details();
    }

    @Override
    public Manifest manifest() {
        return run.manifest();
    }

    @Override
    public Outcome outcome() {
        return run.outcome();
    }

    @Override
    public Optional<String> stopped() {
        return run.stopped();
    }

    @Override
    public int disputedTrials() {
        return run.disputedTrials();
    }

    @Override
    public boolean hasNewerReviews() {
        return run.hasNewerReviews();
    }

    @Override
    public Optional<String> baseline() {
        return run.baseline();
    }

    @Override
    public List<String> modelRevisions() {
        return run.modelRevisions();
    }

    @Override
    public List<String> judgeRevisions() {
        return run.judgeRevisions();
    }

    @Override
    public Value context() {
        return run.context();
    }

    @Override
    public List<String> notes() {
        return run.notes();
    }

    @Override
    public ReleaseFacts facts() {
        return ReleaseFacts.of(
                manifest(),
                modelRevisions(),
                baseline()
                        .filter(name -> RunStore.isName(name) && runStore.holds(name))
                        .map(id -> CaseChanges.between(runStore, id, run.stored()))
                        .orElse(List.of()));
    }

    @Override
    public Optional<CheckReport> health() {
        return runStore.checks().latest(run.manifest());
    }

    @Override
    public List<SuitePlan> leftOut() {
        return run.leftOut();
    }

    @Override
    public Stream<CaseResult> results(String suite) {
        return new StoredTrials(run.stored(), suite::equals, false).batches((stored, batch) -> batch.results());
    }

    @Override
    public Stream<TrialRecord> trials() {
        return run.trials();
    }

    @Override
    public Stream<TrialRecord> trials(String suite, BiPredicate<CaseLabel, Trial> wanted) {
        return run.trials(new TrialFilter().suite(suite).trials(wanted));
    }

    @Override
    public List<TrialRecord> examples() {
        return run.examples();
    }

    @Override
    public BiPredicate<String, CaseResult> regressed() {
        return new Regressions(this).find();
    }

    @Override
    public Stream<TrialRecord> baselineTrials(String suite, Set<String> ids) {
        return new Regressions(this).baselineTrials(suite, ids);
    }
}
