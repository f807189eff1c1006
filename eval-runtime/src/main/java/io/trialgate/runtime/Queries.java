package io.trialgate.runtime;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Timeline;
import io.trialgate.runtime.internal.query.CurrentPromotions;
import io.trialgate.runtime.internal.query.NeighbourSearch;
import io.trialgate.runtime.internal.query.OpenRun;
import io.trialgate.runtime.internal.query.RegressedCases;
import io.trialgate.runtime.internal.query.RunCache;
import io.trialgate.runtime.internal.query.RunCatalog;
import io.trialgate.runtime.internal.query.SharedCases;
import io.trialgate.runtime.internal.query.TextSearch;
import io.trialgate.runtime.internal.query.TrialListing;
import io.trialgate.runtime.internal.query.Withholding;
import io.trialgate.store.Lineage;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a store a page at a time, as a user interface needs it. It writes nothing, and never gives withheld text. Thread-safe.
 *
 * <p>Runs are named by their whole ids, and pages are numbered from 1. The first query of a run's trials reads all its rows, and later
 * ones read only their page. A query about one damaged run throws {@link InvalidInputException}; a list shows it as {@link
 * History.Damaged}.
 */
public final class Queries {
    /** About 30 MB of records and seals, counted in kilobytes. */
    private static final int RUNS_CAPACITY = 30_000;

    /** About 75 MB of indexes, counted in trials. */
    private static final int INDEX_CAPACITY = 2_500_000;

    private final RunStore runStore;
    private final Clock clock;
    private final RunCatalog catalog;
    private final CurrentPromotions promotions;
    private final RunCache<Run> runs;
    private final RunCache<OpenRun> indexes;
    private final TextSearch search = new TextSearch();
    private volatile @Nullable SharedCases lastCompared;

    Queries(RunStore runStore, Clock clock) {
        this.runStore = runStore;
        this.clock = clock;
        this.catalog = new RunCatalog(runStore);
        this.promotions = new CurrentPromotions(runStore.chain());
        this.runs = new RunCache<>(
                runStore,
                RUNS_CAPACITY,
                record -> 50
                        + record.suites().stream()
                                .mapToInt(suite -> suite.batches().size())
                                .sum(),
                (stored, earlier) -> new Run(stored, clock));
        this.indexes = new RunCache<>(
                runStore,
                INDEX_CAPACITY,
                record -> 5000
                        + Ints.saturatedCast(record.suites().stream()
                                .mapToLong(RunRecord.StoredSuite::trials)
                                .sum()),
                OpenRun::new);
    }

    /** The evals that have runs, that of the newest run first. */
    public List<EvalSummary> evals() {
        List<Promotion> all = promotions.readable();
        List<EvalSummary> evals = new ArrayList<>();
        catalog.list()
                .byEval()
                .forEach((name, ids) -> evals.add(new EvalSummary(
                        name,
                        ids.size(),
                        entry(ids.get(0), all),
                        all.stream()
                                .filter(each -> each.eval().equals(name) && isInForce(each))
                                .findFirst()
                                .map(each -> entry(each.run(), all)))));
        return List.copyOf(evals);
    }

    /** The runs that are too damaged to tell which eval they are of, newest first. */
    public Page<History.Entry> unreadableRuns(int page, int size) {
        return Page.of(catalog.list().unreadable(), page, size).with(this::entries);
    }

    /** An eval's runs, newest first. Tries are left out. */
    public Page<History.Entry> runs(String eval, int page, int size) {
        return Page.of(idsOf(eval), page, size).with(this::entries);
    }

    /** A listed run as a history draws it. */
    public Timeline.Entry timelineEntry(History.Listed listed) {
        return TimelineEntries.of(
                listed, clock.instant(), each -> promotions.get().entryOf(each).number());
    }

    /** A run or a try as it stands now, also while it is going; empty if there is none with this id. */
    public Optional<Run> run(String id) {
        return runs.get(id);
    }

    /** A digest that changes when a run gains trials, ends, or is resumed, reviewed, decided again or purged. It reads only names. */
    public String version(String run) {
        return RunStore.isName(run) ? runStore.version(run) : "";
    }

    /**
     * A page of a run's trials, in the order of their cases. A search of text reads a few thousand trials at a time, and {@link
     * TrialMatches#unsearched} says how many are left.
     */
    public TrialMatches trials(String run, TrialQuery query, int page, int size) {
        OpenRun open = require(run);
        return new TrialListing(open, regressedIn(open), query.conditions(), page, size).list(search);
    }

    /** A case's trials in a run and in its baseline; empty if there is no such run or case. */
    public Optional<CaseDetail> caseOf(String run, String suite, String caseId) {
        return indexes.get(run).flatMap(open -> {
            List<TrialRecord> trials = open.trialsOf(suite, caseId);
            return trials.stream()
                    .findFirst()
                    .map(first -> new CaseDetail(
                            trials, inBaseline(open, trials), regressedIn(open).contains(open, first)));
        });
    }

    /** The nearest trials with one of these statuses, before and after a trial of this run. */
    public Neighbours neighbours(String run, TrialRecord trial, Predicate<Status> wanted) {
        return NeighbourSearch.around(require(run), trial, wanted);
    }

    /** A case in each of these runs. If one of them withholds its text, all do. */
    public List<CaseInRun> caseIn(List<String> runIds, String suite, String caseId) {
        List<Promotion> all = promotions.readable();
        List<CaseInRun> found = new ArrayList<>();
        for (String id : runIds) {
            try {
                found.add(new CaseInRun(entry(id, all), require(id).trialsInAnySuite(caseId)));
            } catch (InvalidInputException damage) {
                found.add(new CaseInRun(damaged(id, damage), List.of()));
            }
        }
        Map<Boolean, List<TrialRecord>> bySuite = found.stream()
                .flatMap(each -> each.trials().stream())
                .collect(Collectors.partitioningBy(trial -> trial.suite().equals(suite)));
        List<TrialRecord> own = requireNonNull(bySuite.get(true));
        Set<Fingerprint> contents =
                own.stream().map(trial -> trial.label().content()).collect(Collectors.toSet());
        // A case that moved, as into a holdout, is known by its content.
        Withholding withholding = new Withholding(Stream.concat(
                own.stream(),
                requireNonNull(bySuite.get(false)).stream()
                        .filter(trial -> contents.contains(trial.label().content()))));
        return found.stream()
                .map(each -> new CaseInRun(
                        each.run(),
                        withholding.applyTo(each.trials().stream()
                                .filter(trial -> trial.suite().equals(suite))
                                .toList())))
                .toList();
    }

    /** A case in a page of an eval's runs, newest first. If one of them, or the eval's newest run, withholds its text, all do. */
    public Page<CaseInRun> caseHistory(String eval, String suite, String caseId, int page, int size) {
        List<String> ids = idsOf(eval);
        return Page.of(ids, page, size)
                .with(some -> caseIn(
                                Stream.concat(some.stream(), ids.stream().limit(1))
                                        .distinct()
                                        .toList(),
                                suite,
                                caseId)
                        .subList(0, some.size()));
    }

    /** A page of the cases that these runs share, disagreements first. {@link #caseIn} has their text. */
    public CasesSideBySide sideBySide(List<String> runIds, int page, int size) {
        checkArgument(!runIds.isEmpty(), "a comparison needs runs");
        List<OpenRun> open = runIds.stream().map(this::require).toList();
        SharedCases shared = lastCompared;
        if (shared == null || !shared.isOf(open)) {
            lastCompared = null;
            shared = new SharedCases(open);
            lastCompared = shared;
        }
        return new CasesSideBySide(Page.of(shared.rows(), page, size).with(shared::read), shared.disagreements());
    }

    /**
     * Promotions, revocations and dismissals, newest first.
     *
     * @throws InvalidInputException if the chain is damaged
     */
    public Page<ReleaseEvent> releases(int page, int size) {
        return Page.of(promotions.get().events(clock.instant()), page, size);
    }

    /** The event with this {@link ReleaseEvent#number}. */
    public Optional<ReleaseEvent> release(long number) {
        return promotions.get().events(clock.instant()).stream()
                .filter(each -> each.number() == number)
                .findFirst();
    }

    /** The other runs of its target that were known when it was promoted, oldest first. */
    public List<KnownRun> lineage(Promotion promotion) {
        return Lineage.read(runStore, promotions.get().entryOf(promotion)).runs();
    }

    /** Why lists of evals and runs show no promotion, if the chain cannot be read. */
    public Optional<String> chainDamage() {
        return promotions.damage();
    }

    private List<String> idsOf(String eval) {
        return catalog.list().byEval().getOrDefault(eval, List.of());
    }

    private List<History.Entry> entries(List<String> ids) {
        List<Promotion> all = promotions.readable();
        return ids.stream().map(id -> entry(id, all)).toList();
    }

    private History.Entry entry(String id, List<Promotion> all) {
        try {
            Run run = runs.get(id).orElseThrow(() -> noSuchRun(id));
            // Damage to an unfinished run's rows shows only when it is decided.
            var unused = run.decision();
            List<Promotion> own =
                    all.stream().filter(each -> each.run().equals(id)).toList();
            return new History.Listed(run, own, own.stream().anyMatch(this::isInForce));
        } catch (InvalidInputException damage) {
            return damaged(id, damage);
        }
    }

    private boolean isInForce(Promotion promotion) {
        return promotion.lapse(clock.instant()).isEmpty();
    }

    private OpenRun require(String id) {
        return indexes.get(id).orElseThrow(() -> noSuchRun(id));
    }

    private RegressedCases regressedIn(OpenRun run) {
        return run.regressed(() -> fromBaseline(run, baseline -> baseline));
    }

    private List<TrialRecord> inBaseline(OpenRun run, List<TrialRecord> trials) {
        return trials.stream().allMatch(each -> each.disclosure() == TrialRecord.Disclosure.SHOWN)
                ? fromBaseline(run, baseline -> baseline.trialsOfSameCase(trials.get(0)))
                        .orElse(List.of())
                : List.of();
    }

    /** Empty unless the baseline is a readable run: its damage must not hide the run that was compared with it. */
    private <T> Optional<T> fromBaseline(OpenRun run, Function<OpenRun, T> reader) {
        try {
            return run.baseline().flatMap(indexes::get).map(reader);
        } catch (InvalidInputException damage) {
            return Optional.empty();
        }
    }

    private static History.Entry damaged(String id, InvalidInputException damage) {
        return new History.Damaged(id, String.valueOf(damage.getMessage()));
    }

    private static InvalidInputException noSuchRun(String id) {
        return new InvalidInputException("the store has no run " + Words.quote(id));
    }
}
