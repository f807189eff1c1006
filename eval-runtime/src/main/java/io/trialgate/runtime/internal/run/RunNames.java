package io.trialgate.runtime.internal.run;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the run that a person means by {@code latest}, {@code tried}, {@code promoted} or a part of an id. */
public record RunNames(RunStore runStore, Supplier<List<Promotion>> promotionsInForce) {
    private static final String BRANCH = "branch:";

    public String idOf(String reference, @Nullable String eval) {
        return switch (reference) {
            case "latest" -> latest(eval);
            case "tried" ->
                newestTry(eval)
                        .orElseThrow(() -> new InvalidInputException("the store has no try" + of(eval) + " yet"));
            case "promoted" -> promoted(eval);
            default ->
                reference.startsWith(BRANCH)
                        ? newestOn(reference.substring(BRANCH.length()), eval)
                        : matching(reference);
        };
    }

    /** Like {@link #idOf}, where {@code latest} is the newest run that can be a baseline. */
    public String idOfBaseline(String reference, String eval) {
        return reference.equals("latest")
                ? new NewestBaseline(eval, null, promotionsInForce).idIn(runStore)
                : idOf(reference, eval);
    }

    private String newestOn(String branch, @Nullable String eval) {
        if (branch.isBlank()) {
            throw new InvalidInputException("'branch:' needs a branch's name, as in branch:main");
        }
        return new NewestBaseline(eval, branch, promotionsInForce).idIn(runStore);
    }

    /** A try does not displace the run that a person is working on, so it is the latest only while there is no run. */
    private String latest(@Nullable String eval) {
        return newest(eval, run -> !run.isTry())
                .or(() -> newestTry(eval))
                .orElseThrow(() -> new InvalidInputException("the store has no run" + of(eval) + " yet"));
    }

    private Optional<String> newestTry(@Nullable String eval) {
        return newest(eval, RunRecord::isTry);
    }

    private Optional<String> newest(@Nullable String eval, Predicate<RunRecord> wanted) {
        return runStore.runs(id -> true)
                .map(StoredRun::record)
                .filter(run -> eval == null || run.manifest().eval().equals(eval))
                .filter(wanted)
                .map(RunRecord::id)
                .findFirst();
    }

    private String promoted(@Nullable String eval) {
        return promotionsInForce.get().stream()
                .filter(each -> eval == null || each.eval().equals(eval))
                .map(Promotion::run)
                .findFirst()
                .orElseThrow(
                        () -> new InvalidInputException("the store has no promotion" + of(eval) + " that is in force"));
    }

    private String matching(String reference) {
        List<String> found = runStore.ids().stream()
                .filter(id -> (id.startsWith(reference) || id.endsWith(reference)) && runStore.holds(id))
                .limit(2)
                .toList();
        if (found.isEmpty() && runStore.builds().knows(reference)) {
            return reference; // Its folder is gone, and it can still be dismissed.
        }
        if (found.size() != 1 || reference.isEmpty()) {
            throw new InvalidInputException((found.isEmpty() ? "the store has no run " : "several runs match ")
                    + Words.quote(reference) + "; 'trialgate list' shows their ids");
        }
        return found.get(0);
    }

    private static String of(@Nullable String eval) {
        return eval == null ? "" : " of '" + eval + "'";
    }
}
