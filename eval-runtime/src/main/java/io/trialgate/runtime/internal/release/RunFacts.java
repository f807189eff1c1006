package io.trialgate.runtime.internal.release;

import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.internal.release.Candidate;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.internal.release.PromotionRule;
import io.trialgate.domain.internal.release.Soundness;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads from a stored run what {@link PromotionRule} needs to know of it. */
record RunFacts(RunStore runStore, RunState run) {
    Candidate candidate() {
        return new Candidate(
                run.outcome(),
                run.stopped().or(this::unfinishedOrigin).orElse(null),
                run.stored().record().isTry(),
                isRecognisable(),
                withSources()
                        .flatMap(each -> each.targetChange().stream())
                        .findFirst()
                        .orElse(null),
                run.stored().hasNewerReviews(),
                run.isOverturned(),
                criticalFailures(),
                run.revisions().target());
    }

    /** Checks and calibrations count as they are stored now, so one that is made after the run needs no new run. */
    Soundness soundness() {
        List<Check> findings = runStore.checks().inForce(run.manifest()).stream()
                .flatMap(report -> report.groups().stream())
                .filter(group -> group.open() > 0)
                .map(CheckReport.Group::check)
                .distinct()
                .toList();
        List<JudgeResult> judges = run.outcome().judges().stream()
                .map(judge -> new JudgeResult(
                        judge.suite(),
                        judge.grader(),
                        judge.digest(),
                        judge.decides(),
                        runStore.calibrations().of(judge.digest()),
                        null))
                .toList();
        return new Soundness(
                !run.revisions().target().isEmpty() && hasCachedReply(),
                findings,
                judges,
                run.revisions().judges());
    }

    /** The run, and then the runs behind it if it is a regrade. */
    Stream<StoredRun> withSources() {
        return Stream.concat(Stream.of(run.stored()), runStore.sourcesOf(run.stored()).stream());
    }

    /** True if another build would have another digest. Recorded outputs alone do not show which build gave them. */
    private boolean isRecognisable() {
        Value target = run.manifest().target();
        return run.stored().record().recognisable()
                && (target.get("recorded").isMissing()
                        || !target.get("identity").isAbsent()
                        || !target.get("files").isAbsent());
    }

    private Optional<String> unfinishedOrigin() {
        return Optional.ofNullable(run.stored().record().regradeSource())
                .filter(RegradeSource::stopped)
                .map(link -> "it regrades run " + link.origin()
                        + ", which had stopped early; resume that, and regrade it again");
    }

    List<CaseName> criticalFailures() {
        if (run.outcome().criticalFailures() == 0) {
            return List.of();
        }
        return StoredTrials.of(run.stored())
                .batches((suite, batch) -> batch.results().stream()
                        .filter(CaseResult::hasCriticalFailure)
                        .map(result -> new CaseName(suite.name(), result.label().id()))
                        .toList())
                .toList();
    }

    /** Where the cache was on, a purged reply may have come from it. A regrade's replies are its origin's. */
    private boolean hasCachedReply() {
        StoredRun origin = runStore.require(run.origin());
        boolean usedCache = origin.usedCache();
        return StoredTrials.of(origin)
                .batches((suite, batch) -> batch.results().stream()
                        .map(result -> (usedCache
                                        && batch.isPurged(
                                                suite.name(), result.label().id()))
                                || result.trials().stream()
                                        .anyMatch(trial -> batch.evidence(
                                                        result.label().id(), trial)
                                                .hasCachedReply()))
                        .toList())
                .anyMatch(cached -> cached);
    }
}
