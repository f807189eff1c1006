package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.store.GateSegment;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes regrades, and finds the runs behind one and the one that stands for a baseline. */
public record Regrades(RunStore runStore, Clock clock) {
    private static final int ALIKE = 3;

    /** The runs behind a regrade, from its source to its origin; none for any other run. */
    public static List<StoredRun> sources(RunStore runStore, StoredRun run) {
        Map<String, StoredRun> sources = new LinkedHashMap<>();
        RegradeSource link = run.record().regradeSource();
        while (link != null && !sources.containsKey(link.source())) {
            StoredRun source = runStore.require(link.source());
            sources.put(link.source(), source);
            link = source.record().regradeSource();
        }
        return List.copyOf(sources.values());
    }

    /** A new run from a stored one's evidence. With no baseline given, it has the source's, where that is still to be had. */
    public StoredRun start(StoredRun source, LoadedEval eval, RunSettings given) {
        RunSettings settings =
                given.baseline() != null ? given : given.withBaseline(baselineOf(source, given.listener()));
        return with(source, eval, settings, settings.selection().holdout(), Runner::start);
    }

    /** Grades what is unresolved in a regrade. */
    public StoredRun resume(StoredRun regrade, LoadedEval eval, RunSettings settings) {
        StoredRun source = runStore.require(
                requireNonNull(regrade.record().regradeSource()).source());
        return with(source, eval, settings, true, runner -> runner.resume(regrade));
    }

    private StoredRun with(
            StoredRun source,
            LoadedEval eval,
            RunSettings settings,
            boolean holdout,
            Function<Runner, StoredRun> work) {
        // The new run is sealed afresh, which must not make good a row that was slipped into the old one.
        source.requireIntact();
        return eval.loadedTools().using(() -> {
            try (Regrade regrading = new Regrade(reviewed(source), eval, settings, holdout)) {
                return work.apply(new Runner(runStore, clock, eval, settings, regrading));
            }
        });
    }

    private @Nullable BaselineSource baselineOf(StoredRun source, RunListener listener) {
        Optional<RunResult> result = source.result();
        try {
            return result.map(last -> Redecision.sameBaseline(runStore, last)).orElse(null);
        } catch (InvalidInputException gone) {
            listener.warned("the regrade has no baseline: " + gone.getMessage());
            return null;
        }
    }

    /** The run with every review so far. */
    private StoredRun reviewed(StoredRun run) {
        return new GateSegment(run, runStore.chain(), clock.instant()).run();
    }

    /** The baseline itself, unless a finished regrade of its evidence is more like the candidate. Of equals, the newest. */
    @Nullable
    BaselineSource match(@Nullable BaselineSource baseline, RunRecord candidate, RunListener listener) {
        StoredRun given = baseline == null ? null : baseline.run();
        if (given == null || likeness(given.record(), candidate) == ALIKE) {
            return baseline;
        }
        RegradeSource link = given.record().regradeSource();
        String origin = link == null ? given.record().id() : link.origin();
        String began = origin.substring(0, origin.lastIndexOf('-') + 1);
        Supplier<RegradeSource> evidence = Suppliers.memoize(() -> RegradeSource.from(reviewed(given)));
        StoredRun best = given;
        for (String id : Lists.reverse(runStore.ids())) {
            StoredRun other = id.compareTo(began) < 0 || id.equals(candidate.id()) ? null : regradeOf(origin, id);
            if (other != null
                    && likeness(other.record(), candidate) > likeness(best.record(), candidate)
                    && evidence.get().sharesEvidence(other.record().regradeSource())
                    && other.result().filter(result -> result.stopped() == null).isPresent()) {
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

    /** 0 unless it has the candidate's graders; then one more for its cases' own graders, and one for its cases. */
    private static int likeness(RunRecord run, RunRecord candidate) {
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
