package io.trialgate.runtime.internal.records;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.LongIntMap;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunListener;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.GateSegment;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the baseline that a run is to be compared with. */
public record Baselines(RunStore runStore, Clock clock, RunListener listener) {
    private static final int ALIKE = 3;

    public Baselines(RunStore runStore, Clock clock) {
        this(runStore, clock, new RunListener() {});
    }

    /** The baseline that a run had, which must be just as it was. */
    public BaselineSource of(StoredRun run) {
        return run.baseline().map(this::find).orElse(BaselineSource.NONE);
    }

    private BaselineSource find(BaselineRef earlier) {
        String name = earlier.name();
        Optional<BaselineSource> found = runStore.runs(name::equals)
                .findFirst()
                .map(BaselineSource::of)
                .or(() ->
                        Optional.of(Path.of(name)).filter(Files::isRegularFile).map(BaselineSource::of));
        String compared = "this run was compared with " + name + ", which ";
        if (found.isEmpty()) {
            throw new InvalidInputException(
                    compared
                            + "is neither a run in this store nor a file that can be found from here; say where it is with --baseline");
        } else if (!Objects.equals(found.get().version(), earlier.version())) {
            throw new InvalidInputException(compared + (earlier.version() == null ? "may have" : "has")
                    + " changed since; to compare with it as it is now, give --baseline " + name);
        }
        return found.get();
    }

    /** The baseline of a run that is regraded or resumed, where that is still to be had. */
    public BaselineSource inheritedFrom(StoredRun source) {
        try {
            return of(source);
        } catch (InvalidInputException gone) {
            listener.warned("the earlier baseline is not used: " + gone.getMessage());
            return BaselineSource.NONE;
        }
    }

    /** The baseline itself, unless a finished regrade of its evidence is more like the candidate. Of equals, the newest. */
    public BaselineSource closestTo(RunRecord candidate, BaselineSource baseline) {
        StoredRun given = baseline.run();
        if (given == null || similarity(given.record(), candidate) == ALIKE) {
            return baseline;
        }
        RegradeSource link = given.record().regradeSource();
        String origin = link == null ? given.record().id() : link.origin();
        String began = origin.substring(0, origin.lastIndexOf('-') + 1);
        Supplier<RegradeSource> evidence = Suppliers.memoize(
                () -> RegradeSource.from(new GateSegment(given, runStore.chain(), clock.instant()).run()));
        StoredRun best = given;
        for (String id : Lists.reverse(runStore.ids())) {
            StoredRun other = id.compareTo(began) < 0 || id.equals(candidate.id()) ? null : regradeOf(origin, id);
            if (other != null
                    && similarity(other.record(), candidate) > similarity(best.record(), candidate)
                    && evidence.get().sharesEvidence(other.record().regradeSource())
                    && other.result().filter(RunResult::ranToTheEnd).isPresent()
                    && hasEveryCase(other, given)) {
                best = other;
            }
        }
        if (best.equals(given)) {
            return baseline;
        }
        listener.warned("baseline " + given.record().id() + " is used through its regrade "
                + best.record().id() + ", which matches this eval");
        return BaselineSource.of(best);
    }

    /** A regrade has only the cases that the eval had then, so it would hide those that were deleted since. */
    private boolean hasEveryCase(StoredRun regrade, StoredRun baseline) {
        if (regrade.record()
                .manifest()
                .dataset()
                .equals(baseline.record().manifest().dataset())) {
            return true;
        }
        LongIntMap kept = new LongIntMap();
        Totals.readBatches(regrade, suite -> true, null, (suite, batch) -> () -> {
            batch.results()
                    .forEach(result -> kept.put(LongIntMap.keyOf(result.label().id()), 0));
            batch.retired().forEach(id -> kept.put(LongIntMap.keyOf(id), 0));
        });
        Set<String> leftOut = regrade.record().plans().stream()
                .filter(plan -> plan.extent() != SuitePlan.Extent.WHOLE)
                .map(SuitePlan::name)
                .collect(Collectors.toSet());
        boolean whole = StoredTrials.of(baseline)
                .batches((suite, batch) -> leftOut.contains(suite.name()) ? List.<CaseResult>of() : batch.results())
                .allMatch(result -> kept.get(LongIntMap.keyOf(result.label().id())) != LongIntMap.ABSENT);
        if (!whole) {
            listener.warned("regrade " + regrade.record().id() + " does not stand in for baseline "
                    + baseline.record().id()
                    + ", since it lacks some of its cases; bring them back as 'retired' and regrade again");
        }
        return whole;
    }

    private @Nullable StoredRun regradeOf(String origin, String id) {
        try {
            return runStore.open(id)
                    .filter(run -> run.record().regradeSource() != null
                            && run.record().regradeSource().origin().equals(origin))
                    .orElse(null);
        } catch (InvalidInputException damage) {
            // Nobody named this run, and passing over it can only leave a comparison inconclusive.
            return null;
        }
    }

    /** From 0 to 3: 0 if a suite's graders differ; otherwise 1, and 1 more each for the same evaluator and the same dataset. */
    private static int similarity(RunRecord run, RunRecord candidate) {
        Map<String, String> graders =
                candidate.plans().stream().collect(Collectors.toMap(SuitePlan::name, SuitePlan::graders));
        if (!run.plans().stream()
                .allMatch(plan -> plan.graders().equals(graders.getOrDefault(plan.name(), plan.graders())))) {
            return 0;
        }
        return 1
                + (run.manifest().evaluator().equals(candidate.manifest().evaluator()) ? 1 : 0)
                + (run.manifest().dataset().equals(candidate.manifest().dataset()) ? 1 : 0);
    }
}
