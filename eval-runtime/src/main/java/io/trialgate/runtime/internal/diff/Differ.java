package io.trialgate.runtime.internal.diff;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Diff;
import io.trialgate.runtime.internal.records.CaseIndex;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredCase;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two runs a suite at a time, pairing cases by id and trials by number. */
public final class Differ {
    private final StoredRun before;
    private final StoredRun after;
    private final String suite;
    private final boolean holdout;
    private final int limit;
    private final Map<Diff.Kind, Long> counts = new EnumMap<>(Diff.Kind.class);
    private final List<Diff.CaseChange> cases = new ArrayList<>();
    private final FlipCounter flips;
    private final StoredCase.Text text;

    private Differ(StoredRun before, StoredRun after, String suite, boolean holdout, int limit) {
        this.before = before;
        this.after = after;
        this.suite = suite;
        this.holdout = holdout;
        this.limit = limit;
        this.flips = new FlipCounter(limit, leftOutBy(before), leftOutBy(after));
        // If the digests are equal, so is every case, and no text need be read.
        this.text = Collections.disjoint(
                        before.record().manifest().differences(after.record().manifest()),
                        Set.of("dataset", "evaluator"))
                ? StoredCase.Text.NONE
                : StoredCase.Text.CASE;
    }

    public static Diff between(StoredRun before, StoredRun after, int limit) {
        if (limit < 0) {
            throw new InvalidInputException("a limit is 0 or more, not " + limit);
        }
        List<SuitePlan> plans = Stream.of(after, before)
                .flatMap(run -> run.record().plans().stream())
                .toList();
        Set<String> holdouts = plans.stream()
                .filter(plan -> plan.kind() == SuiteKind.HOLDOUT)
                .map(SuitePlan::name)
                .collect(Collectors.toSet());
        Manifest first = before.record().manifest();
        Manifest second = after.record().manifest();
        return new Diff(
                before.record().id(),
                after.record().id(),
                first.differences(second),
                EditFinder.between(first, second, holdouts),
                plans.stream()
                        .map(SuitePlan::name)
                        .distinct()
                        .map(suite -> new Differ(before, after, suite, holdouts.contains(suite), limit).compare())
                        .toList(),
                before.record().details(),
                after.record().details());
    }

    private Diff.SuiteDiff compare() {
        boolean compared = extent(before) != SuitePlan.Extent.NOTHING && extent(after) != SuitePlan.Extent.NOTHING;
        if (compared) {
            try (CaseIndex earlier = CaseIndex.of(before, this::isThisSuite, text, null)) {
                BitSet paired = new BitSet();
                Totals.readBatches(after, this::isThisSuite, null, (unused, batch) -> pair(batch, earlier, paired));
                // A case that a partial run did not take is neither new nor gone.
                if (extent(after) == SuitePlan.Extent.WHOLE) {
                    for (int place = paired.nextClearBit(0);
                            place < earlier.size();
                            place = paired.nextClearBit(place + 1)) {
                        addChange(earlier.at(place).label().id(), Diff.Kind.REMOVED, List.of());
                    }
                }
            }
        }
        return new Diff.SuiteDiff(suite, compared, counts, cases, flips.overall(), flips.byGrader(), flips.first());
    }

    private Runnable pair(StoredBatch batch, CaseIndex earlier, BitSet paired) {
        List<Runnable> steps = new ArrayList<>();
        for (CaseResult result : batch.results()) {
            String id = result.label().id();
            StoredCase earlierCase = earlier.find(suite, id).orElse(null);
            if (earlierCase != null) {
                List<Diff.Edit> fields = fields(earlierCase, StoredCase.read(batch, result, text));
                List<Trial> trials = earlierCase.trials();
                steps.add(() -> {
                    paired.set(earlier.indexOf(suite, id));
                    flips.add(id, trials, result.trials());
                    if (!fields.isEmpty()) {
                        addChange(id, Diff.Kind.CHANGED, fields);
                    }
                });
            } else if (extent(before) == SuitePlan.Extent.WHOLE) {
                steps.add(() -> addChange(id, Diff.Kind.ADDED, List.of()));
            }
        }
        batch.retired().stream()
                .filter(id -> earlier.indexOf(suite, id) >= 0)
                .forEach(id -> steps.add(() -> {
                    paired.set(earlier.indexOf(suite, id));
                    addChange(id, Diff.Kind.RETIRED, List.of());
                }));
        return () -> steps.forEach(Runnable::run);
    }

    private List<Diff.Edit> fields(StoredCase earlierCase, StoredCase laterCase) {
        Case oldCase = earlierCase.testCase();
        Case newCase = laterCase.testCase();
        if (oldCase == null || newCase == null) {
            return earlierCase.label().equals(laterCase.label())
                    ? List.of()
                    : List.of(EditFinder.withoutValues("a field whose text is not stored"));
        }
        List<Diff.Edit> edits = oldCase.equals(newCase)
                ? List.of()
                : EditFinder.between(
                        oldCase,
                        newCase,
                        !holdout
                                && !earlierCase.label().restricted()
                                && !laterCase.label().restricted()
                                && !oldCase.governance().isRestricted()
                                && !newCase.governance().isRestricted());
        if (!edits.isEmpty()
                || earlierCase.label().content().equals(laterCase.label().content())) {
            return edits;
        } else if (newCase.script().userInstructions() != null
                && !userOf(before).equals(userOf(after))) {
            return List.of(EditFinder.withoutValues("its simulated user"));
        }
        boolean namesFiles =
                !newCase.allGraders().isEmpty() || !newCase.setup().fixture().isMissing();
        return namesFiles
                ? List.of(EditFinder.withoutValues("what its fixture or its own graders are built from"))
                : edits;
    }

    private static Predicate<Status> leftOutBy(StoredRun run) {
        return new RunState(run).outcome()::isLeftOut;
    }

    private static Value userOf(StoredRun run) {
        return run.record().manifest().evaluator().get("simulated_user");
    }

    private void addChange(String id, Diff.Kind kind, List<Diff.Edit> fields) {
        counts.merge(kind, 1L, Long::sum);
        if (cases.size() < limit) {
            cases.add(new Diff.CaseChange(id, kind, fields));
        }
    }

    private boolean isThisSuite(SuitePlan plan) {
        return plan.name().equals(suite);
    }

    /** A run that has no such suite has all of its cases, which are none. */
    private SuitePlan.Extent extent(StoredRun run) {
        return run.record().plans().stream()
                .filter(this::isThisSuite)
                .map(SuitePlan::extent)
                .findFirst()
                .orElse(SuitePlan.Extent.WHOLE);
    }
}
