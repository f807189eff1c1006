package io.trialgate.runtime.internal.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Suppliers;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One search for the newest run that others can be held against. */
final class NewestBaseline {
    /** Why a run is passed over. */
    private enum Flaw {
        VARIANT("came from 'compare'"),
        PULL_REQUEST("came from a pull request"),
        FAILED("failed"),
        UNFINISHED("did not finish"),
        PARTIAL("left cases out"),
        UNRESOLVED("stayed inconclusive with unresolved trials"),
        MAY_HAVE_REGRESSED("stayed inconclusive with regressed cases");

        private final String phrase;

        Flaw(String phrase) {
            this.phrase = phrase;
        }
    }

    private final @Nullable String eval;
    private final @Nullable String branch;
    private final Supplier<Set<String>> promoted;
    private final Map<Flaw, Long> passedOver = new EnumMap<>(Flaw.class);
    private final Set<String> otherBranches = new TreeSet<>();

    /** Null stands for any eval, and for any branch. */
    NewestBaseline(@Nullable String eval, @Nullable String branch, Supplier<List<Promotion>> promotionsInForce) {
        this.eval = eval;
        this.branch = branch;
        this.promoted = Suppliers.memoize(
                () -> promotionsInForce.get().stream().map(Promotion::run).collect(toSet()));
    }

    /** The run's id. A regrade is as old as its evidence, and is taken only if the run that called the target will not do. */
    String idIn(RunStore runStore) {
        RunState best = null;
        for (Iterator<StoredRun> runs = runStore.runs(id -> true).iterator(); runs.hasNext(); ) {
            StoredRun stored = runs.next();
            if (best != null && stored.record().id().compareTo(best.origin()) < 0) {
                break;
            } else if (!isWanted(stored)) {
                continue;
            }
            RunState run = new RunState(stored);
            Optional<Flaw> flaw = flawOfOrigin(stored.record()).or(() -> flawOf(run));
            if (flaw.isPresent()) {
                passedOver.merge(flaw.get(), 1L, Long::sum);
            } else if (run.id().equals(run.origin())) {
                return run.id();
            } else if (best == null || run.origin().compareTo(best.origin()) > 0) {
                best = run;
            }
        }
        if (best == null) {
            throw new InvalidInputException(whyNone());
        }
        return best.id();
    }

    private boolean isWanted(StoredRun run) {
        if (run.record().isTry()
                || (eval != null && !run.record().manifest().eval().equals(eval))) {
            return false;
        }
        Optional<String> its = run.record().details().branch();
        its.ifPresent(otherBranches::add);
        return branch == null || its.equals(Optional.of(branch));
    }

    /** An experiment must not lower the bar, and a fork's branch can have any name. */
    private Optional<Flaw> flawOfOrigin(RunRecord run) {
        if (run.details().variant() && !promoted.get().contains(run.id())) {
            return Optional.of(Flaw.VARIANT);
        }
        return branch != null && run.details().pullRequest() ? Optional.of(Flaw.PULL_REQUEST) : Optional.empty();
    }

    private static Optional<Flaw> flawOf(RunState run) {
        // Holdouts are left out unless they are asked for, so that alone is no flaw.
        if (run.stored().record().plans().stream()
                .anyMatch(plan -> plan.extent() != SuitePlan.Extent.WHOLE && plan.kind() != SuiteKind.HOLDOUT)) {
            return Optional.of(Flaw.PARTIAL);
        } else if (run.stopped().isPresent() || run.outcome().isEarly()) {
            return Optional.of(Flaw.UNFINISHED);
        }
        return switch (run.outcome().decision()) {
            case PASS, UNGATED -> Optional.empty();
            case FAIL -> Optional.of(Flaw.FAILED);
            case INCONCLUSIVE -> flawOfInconclusive(run.outcome());
        };
    }

    /** A first run is inconclusive for lack of a baseline, and must serve as one. A doubtful drop must not pass on a retry. */
    private static Optional<Flaw> flawOfInconclusive(Outcome outcome) {
        if (outcome.suites().stream()
                .flatMap(suite -> suite.figures().trials().entrySet().stream())
                .anyMatch(count -> count.getKey().isUnresolved() && count.getValue() > 0)) {
            return Optional.of(Flaw.UNRESOLVED);
        }
        boolean open = outcome.reasons().stream()
                .anyMatch(reason -> reason.topic() == Reason.Topic.BASELINE && reason.decision() != Decision.PASS);
        boolean regressed = outcome.suites().stream()
                .anyMatch(suite ->
                        suite.baseline() != null && suite.baseline().regressed().count() > 0);
        return open && regressed ? Optional.of(Flaw.MAY_HAVE_REGRESSED) : Optional.empty();
    }

    private String whyNone() {
        String none = "the store has no run" + (eval == null ? "" : " of '" + eval + "'")
                + (branch == null ? "" : " on branch " + Words.quote(branch));
        if (!passedOver.isEmpty()) {
            return none + " that can be a baseline: "
                    + passedOver.entrySet().stream()
                            .map(each -> Words.number(each.getValue()) + " " + each.getKey().phrase)
                            .collect(joining(", "))
                    + "; to use one anyway, give its id, which 'trialgate list' shows";
        }
        return none + " yet"
                + (branch == null
                        ? ""
                        : Words.nearest(branch, otherBranches)
                                .map(near -> "; did you mean " + Words.quote(near) + "?")
                                .orElse("; run the eval on that branch first, with this store"));
    }
}
