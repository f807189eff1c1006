package io.trialgate.runtime.internal.release;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.RunJudges;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.release.OtherRun;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides a run's rules over its own trials and those that the build's other runs made of the same cases, with the same graders. */
final class TrialPool {
    private record Source(String origin, boolean failed, Map<String, String> gradersBySuite, CaseIndex cases) {}

    /** One call of the target. A regrade grades the same call again. */
    private record Call(String origin, int trial) {}

    private final RunState candidate;
    private final Map<String, String> gradersBySuite;
    private final List<Source> sources = new ArrayList<>();

    private TrialPool(RunState candidate) {
        this.candidate = candidate;
        this.gradersBySuite = gradersBySuite(candidate);
    }

    /**
     * The answers of the rules; none if the other runs can change nothing.
     *
     * @param baselines those that the baseline rules must hold against
     */
    static List<Reason> decide(RunState candidate, List<BuildRun> others, List<BaselineSource> baselines) {
        List<BuildRun> pooled = others.stream()
                .filter(other -> other.state() != null && other.summary().isPooled())
                .toList();
        if (!canChange(candidate, pooled.stream().map(BuildRun::summary).toList())) {
            return List.of();
        }
        boolean compares = compares(candidate);
        TrialPool pool = new TrialPool(candidate);
        try {
            pooled.forEach(other -> pool.add(requireNonNull(other.state())));
            List<BaselineSource> given = baselines.stream()
                    .filter(each -> compares && each.name() != null)
                    .toList();
            return Stream.concat(
                            (given.isEmpty() ? List.of(BaselineSource.NONE) : given)
                                    .stream().flatMap(baseline -> pool.decide(baseline).stream()),
                            PooledTotals.failures(candidate, pooled).stream())
                    .distinct()
                    .toList();
        } finally {
            pool.sources.forEach(source -> source.cases.close());
        }
    }

    /** False if these runs only repeat a pass of the whole test, and no baseline is involved. */
    static boolean canChange(RunState candidate, List<OtherRun> others) {
        return others.stream()
                .filter(OtherRun::isPooled)
                .anyMatch(other -> other.decision() != Decision.PASS
                        || other.hasOtherTest()
                        || other.isEarly()
                        || compares(candidate));
    }

    private static boolean compares(RunState run) {
        return run.outcome().reasons().stream().anyMatch(reason -> reason.topic() == Reason.Topic.BASELINE);
    }

    private void add(RunState run) {
        sources.add(new Source(
                run.origin(),
                run.outcome().decision() == Decision.FAIL,
                gradersBySuite(run),
                CaseIndex.of(
                        run.stored(),
                        suite -> gradersBySuite.containsValue(suite.graders()),
                        run.revisions().target().isEmpty() ? StoredCase.Text.NONE : StoredCase.Text.ALL,
                        null)));
    }

    private List<Reason> decide(BaselineSource baseline) {
        return Totals.of(
                        candidate.stored(),
                        Totals.gateOf(candidate.stored()).forPool(),
                        baseline,
                        null,
                        this::withOtherTrials)
                .decide(RunJudges.EMPTY)
                .reasons();
    }

    /**
     * Each call counts once, with the worst verdict that it was given. Unresolved and cached trials observed nothing new, but the failures
     * of a run that failed count even if cached, since no other run may have graded those replies in this way.
     */
    private CaseResult withOtherTrials(String suite, CaseResult result) {
        Map<Call, Trial> trials = new LinkedHashMap<>();
        result.trials().forEach(trial -> trials.put(new Call(candidate.origin(), trial.number()), trial));
        for (Source source : sources) {
            sameCase(source, suite, result.label()).ifPresent(other -> {
                for (int i = 0; i < other.trials().size(); i++) {
                    Trial trial = other.trials().get(i);
                    if (!trial.status().isUnresolved()
                            && ((source.failed && trial.status().isFailure())
                                    || !other.evidence().get(i).isCached())) {
                        trials.merge(
                                new Call(source.origin, trial.number()),
                                trial,
                                (first, again) -> again.status().isFailure() ? again : first);
                    }
                }
            });
        }
        return new CaseResult(result.label(), List.copyOf(trials.values()));
    }

    /** If the other run has no suite of this name, the case is looked for in all, so that renaming a suite drops no trial. */
    private Optional<StoredCase> sameCase(Source source, String suite, CaseLabel label) {
        Stream<String> suites =
                source.gradersBySuite.containsKey(suite) ? Stream.of(suite) : source.cases.suites().stream();
        return suites.filter(name -> Objects.equals(source.gradersBySuite.get(name), gradersBySuite.get(suite)))
                .flatMap(name -> source.cases.find(name, label.id()).stream())
                .filter(other -> other.label().content().equals(label.content()))
                .findFirst();
    }

    private static Map<String, String> gradersBySuite(RunState run) {
        return run.stored().record().plans().stream().collect(Collectors.toMap(SuitePlan::name, SuitePlan::graders));
    }
}
