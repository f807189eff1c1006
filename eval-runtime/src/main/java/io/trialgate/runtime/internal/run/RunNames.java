package io.trialgate.runtime.internal.run;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the run that a person means by {@code latest}, {@code promoted} or a part of an id. */
public record RunNames(RunStore runStore, Supplier<List<Promotion>> promotionsInForce) {
    public String idOf(String reference, @Nullable String eval) {
        return switch (reference) {
            case "latest" -> latest(eval);
            case "promoted" -> promoted(eval);
            default -> matching(reference);
        };
    }

    private String latest(@Nullable String eval) {
        return runStore.runs(id -> true)
                .map(StoredRun::record)
                .filter(run -> eval == null || run.manifest().eval().equals(eval))
                .map(RunRecord::id)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("the store has no run" + of(eval) + " yet"));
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
