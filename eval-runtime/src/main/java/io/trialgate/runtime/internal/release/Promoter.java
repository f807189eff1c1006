package io.trialgate.runtime.internal.release;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.release.Candidate;
import io.trialgate.domain.release.CaseName;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.release.OtherRun;
import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.PromotionRefusedException;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.StoredTrials;
import io.trialgate.store.Lineage;
import io.trialgate.store.RegradeSource;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers what the rules of promotion need to know of a run, and records the promotion if they allow it. */
public final class Promoter {
    private static final int RECENT_RUNS = 20;

    private final RunStore runStore;

    private final String id;
    private final PromotionRequest approval;
    private final List<StoredRun> sources = new ArrayList<>();
    private final Map<String, String> covers = new HashMap<>();
    private final List<Value> failed = new ArrayList<>();
    private final Set<String> grounds = new TreeSet<>();

    public Promoter(RunStore runStore, String id, PromotionRequest approval) {
        this.runStore = runStore;

        this.id = id;
        this.approval = approval;
    }

    public Promotion promote(Instant now) {
        if (approval.override() != null && !approval.override().expires().isAfter(now)) {
            throw new InvalidInputException("an override must expire in the future, not at "
                    + approval.override().expires());
        }
        RunState run = intact();
        Lineage lineage = lineage(run);
        Candidate candidate = new Candidate(
                run.outcome(),
                requireNonNull(run.manifest().digests().get("gate")),
                run.stopped().or(() -> unfinishedOrigin(run)).orElse(null),
                run.stored().record().recognisable(),
                Stream.concat(Stream.of(run.stored()), sources.stream())
                        .flatMap(each -> each.targetChange().stream())
                        .findFirst()
                        .orElse(null),
                run.stored().hasNewerReviews(),
                criticalFailures(run),
                lineage.runs(),
                run.uncalibratedJudges(runStore.calibrations()).stream()
                        .map(judge -> judge.suite() + "/" + judge.grader())
                        .distinct()
                        .toList());
        List<Obstacle> obstacles = candidate.obstacles(approval.accepted());
        if (obstacles.stream()
                .anyMatch(each -> approval.override() == null || !each.kind().isOverridable())) {
            throw new PromotionRefusedException(obstacles);
        }
        candidate.runsAgainst().forEach(this::restOnIfIntact);
        Lists.reverse(lineage.runs()).stream()
                .limit(RECENT_RUNS)
                .forEach(other -> covers.putAll(lineage.recordsOf(other.id())));
        String list = lineage.store(runStore, id, covers);
        return Promotions.from(
                runStore.chain().append(Promotions.PROMOTION, now, body(run, candidate, obstacles, list), covers),
                null);
    }

    private RunState intact() {
        try {
            runStore.chain().entries();
            StoredRun stored = runStore.require(id);
            RunState run = new RunState(stored);
            restOn(stored);
            for (StoredRun source : runStore.sourcesOf(stored)) {
                restOn(source);
                sources.add(source);
            }
            run.outcome()
                    .judges()
                    .forEach(judge -> covers.putAll(runStore.calibrations().blobs(judge.digest())));
            run.baseline()
                    .filter(runStore.ids()::contains)
                    .map(runStore::require)
                    .ifPresent(this::restOn);
            return run;
        } catch (InvalidInputException damage) {
            throw new PromotionRefusedException(
                    List.of(new Obstacle(Obstacle.Kind.DAMAGED, String.valueOf(damage.getMessage()))));
        }
    }

    /** A readback checks every row of these runs. Of the other recent ones it checks the results, and the rest is an audit's. */
    private void restOn(StoredRun run) {
        Map<String, String> records = run.records();
        run.requireIntact();
        grounds.add(run.record().id());
        covers.putAll(records);
    }

    private void restOnIfIntact(OtherRun setAside) {
        try {
            restOn(runStore.require(setAside.id()));
        } catch (InvalidInputException damage) {
            // The override sets it aside whatever it held, and a promotion that rested on it could never be verified.
        }
    }

    /** Later runs count as earlier ones do: a critical failure is no less real for having been seen second. */
    private Lineage lineage(RunState candidate) {
        Lineage lineage = new Lineage();
        for (String other : runStore.ids()) {
            try {
                Optional<StoredRun> stored = other.equals(id) ? Optional.empty() : runStore.open(other);
                if (stored.isPresent() && sharesTarget(stored.get().record().manifest(), candidate.manifest())) {
                    RunState run = new RunState(stored.get());
                    lineage.add(
                            new OtherRun(
                                    other,
                                    run.outcome().decision(),
                                    Sha256.of(run.manifest().gate()),
                                    run.outcome().criticalFailures(),
                                    demoted(run, candidate)),
                            stored.get().records());
                    if (run.outcome().decision() == Decision.FAIL) {
                        failed.add(Value.object()
                                .put("run", other)
                                .put("differs_in", Value.from(run.manifest().differences(candidate.manifest())))
                                .build());
                    }
                }
            } catch (InvalidInputException damage) {
                lineage.add(new OtherRun(other, null, "", 0, List.of()), Map.of());
            }
        }
        return lineage;
    }

    private static Optional<String> unfinishedOrigin(RunState run) {
        return Optional.ofNullable(run.stored().record().regradeSource())
                .filter(RegradeSource::stopped)
                .map(link -> "it regrades run " + link.origin()
                        + ", which had stopped early; resume that, and regrade it again");
    }

    /** A regrade under another eval's name keeps the history of the names before it. */
    private boolean sharesTarget(Manifest other, Manifest candidate) {
        return other.target().equals(candidate.target())
                && Stream.concat(
                                Stream.of(candidate),
                                sources.stream().map(each -> each.record().manifest()))
                        .anyMatch(each -> each.eval().equals(other.eval()));
    }

    /** A capability suite need not pass, so making one of a failing suite moves the gate with no rule changed. */
    private static List<String> demoted(RunState other, RunState candidate) {
        return other.outcome().suites().stream()
                .filter(suite -> suite.failing().count() > 0)
                .map(SuiteResult::name)
                .filter(name -> isCapability(candidate, name) && !isCapability(other, name))
                .toList();
    }

    private static boolean isCapability(RunState run, String suite) {
        return run.stored().record().plans().stream()
                .anyMatch(plan -> plan.name().equals(suite) && plan.kind() == SuiteKind.CAPABILITY);
    }

    private static List<CaseName> criticalFailures(RunState run) {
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

    private Value body(RunState run, Candidate candidate, List<Obstacle> setAside, String lineage) {
        Value.Builder failures = Value.object();
        for (SuiteResult suite : run.outcome().suites()) {
            failures.put(
                    suite.name(),
                    Value.object()
                            .put("failing", cases(suite.failing()))
                            .put("unresolved", cases(suite.unresolved()))
                            .build());
        }
        Promotion.Overruling override = approval.override();
        return Value.object()
                .put("run", id)
                .put("eval", run.manifest().eval())
                .put("approver", approval.approver())
                .put("decision", Words.of(run.outcome().decision()))
                .put("digests", Value.from(run.manifest().digests()))
                .put("baseline", run.baseline().orElse(null))
                .put(
                        "rules",
                        Value.from(run.outcome().reasons().stream()
                                .map(reason -> ResultPhrases.mark(reason) + "  " + reason.text())
                                .toList()))
                .put("accepted", failures.build())
                .put(
                        "accepted_critical",
                        Value.from(candidate.criticalFailures().stream()
                                .map(CaseName::toString)
                                .toList()))
                .put(
                        "override",
                        override == null
                                ? Value.MISSING
                                : Value.object()
                                        .put("reason", override.reason())
                                        .put("expires", override.expires().toString())
                                        .put(
                                                "set_aside",
                                                Value.from(setAside.stream()
                                                        .map(Obstacle::text)
                                                        .toList()))
                                        .build())
                .put(Promotions.GROUNDS, Value.from(grounds))
                .put("other_runs", candidate.otherRuns().size())
                .put(
                        "failed_runs",
                        Value.list(Lists.reverse(failed).stream()
                                .limit(RECENT_RUNS)
                                .toList()))
                .put(Lineage.KEY, lineage)
                .build();
    }

    private static Value cases(CaseIds ids) {
        return ids.count() == 0
                ? Value.MISSING
                : Value.object()
                        .put("count", ids.count())
                        .put("ids", Value.from(ids.first()))
                        .build();
    }
}
