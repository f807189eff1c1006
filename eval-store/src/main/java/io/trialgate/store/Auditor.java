package io.trialgate.store;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks all of a store, and goes on past what is damaged. */
public final class Auditor {
    private final RunStore runStore;
    private final Set<String> problems = new LinkedHashSet<>();
    private final List<Chain.Entry> chain = new ArrayList<>();
    private final Set<String> checkedAttachments = new HashSet<>();
    private long runs;

    public Auditor(RunStore runStore) {
        this.runStore = runStore;
    }

    /**
     * What an audit found.
     *
     * @param head the digest of the chain's last entry; empty if it has none, or is broken
     */
    public record Result(String head, List<Value> entries, long runs, List<String> problems) {}

    /** Runs the audit, once. With a head that was kept elsewhere, it also checks that the chain once had that. */
    public Result audit(@Nullable String keptHead) {
        check(() -> chain.addAll(runStore.chain().entries()));
        if (keptHead != null
                && problems.isEmpty()
                && chain.stream().noneMatch(entry -> entry.digest().equalsIgnoreCase(keptHead.strip()))) {
            problems.add("the chain never had the head " + Words.quote(keptHead)
                    + ", so it was cut short or replaced, or this is another store");
        }
        PrunedRuns pruned = new PrunedRuns(runStore, chain);
        for (Chain.Entry entry : chain) {
            check(() -> runStore.requireUnchanged(pruned.without(entry.covers())));
            if (!entry.body().get(Lineage.KEY).isMissing()) {
                check(() -> runStore.requireUnchanged(
                        pruned.without(Lineage.read(runStore, entry).records())));
            }
        }
        runStore.calibrations()
                .judges()
                .forEach(judge -> check(() -> runStore.calibrations().blobs(judge)));
        check(() -> new KnownCases(runStore));
        // Listed first, since a run that begins meanwhile stores its exposure before itself.
        List<String> ids = runStore.ids();
        Set<List<String>> exposed = new HashSet<>();
        check(() -> runStore.exposures().all().stream()
                .filter(each -> each.kind() == Exposure.Kind.RUN || each.kind() == Exposure.Kind.REGRADE)
                .forEach(each -> exposed.add(List.of(each.run(), each.suite()))));
        for (String id : ids) {
            check(() -> runStore.open(id).ifPresent(run -> {
                runs++;
                IntegrityCheck.require(run);
                new AttachmentFolder(runStore.store()).requireIntact(run, checkedAttachments);
                run.record().plans().stream()
                        .filter(plan -> plan.exposures() > 0 && !exposed.contains(List.of(id, plan.name())))
                        .forEach(plan -> problems.add(
                                "the record that run " + id + " exposed holdout '" + plan.name() + "' is missing"));
            }));
        }
        if (runs == 0 && chain.isEmpty() && problems.isEmpty()) {
            problems.add("the store holds no run and no promotion, so there is nothing to vouch for");
        }
        return new Result(
                chain.isEmpty() ? "" : chain.get(chain.size() - 1).digest(),
                chain.stream().map(Auditor::summary).toList(),
                runs,
                List.copyOf(problems));
    }

    private void check(Runnable reading) {
        try {
            reading.run();
        } catch (InvalidInputException damage) {
            problems.add(String.valueOf(damage.getMessage()));
        }
    }

    private static Value summary(Chain.Entry entry) {
        return entry.body().toBuilder()
                .put("number", entry.number())
                .put("kind", entry.kind())
                .put("at", entry.at().toString())
                .put("digest", entry.digest())
                .build();
    }
}
