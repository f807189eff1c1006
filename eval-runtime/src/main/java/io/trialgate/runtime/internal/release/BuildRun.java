package io.trialgate.runtime.internal.release;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.gate.Reason;
import io.trialgate.domain.internal.release.OtherRun;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.RunState;
import io.trialgate.store.BuildIndex;
import io.trialgate.store.PrunedRun;
import io.trialgate.store.PrunedRuns;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another run of the candidate's build, as the store has it now.
 *
 * @param state null if the run is damaged, gone or pruned
 * @param records the digests of its records, by their full names
 */
record BuildRun(OtherRun summary, String gate, @Nullable RunState state, Map<String, String> records) {
    /**
     * The other runs of these target digests, oldest first, less those that did not fail and have been lost since.
     *
     * @param since runs with an earlier id are left out too if they did not fail; empty for none
     */
    static List<BuildRun> allOf(
            Set<String> targets, String since, RunState candidate, RunStore runStore, Promotions promotions) {
        List<BuildRun> runs = new ArrayList<>();
        PrunedRuns pruned = promotions.prunedRuns(runStore);
        Map<String, Value> dismissals = promotions.dismissals();
        Set<String> failed = promotions.failedRuns(
                failure -> targets.contains(failure.get("target").text()));
        List<BuildIndex.Entry> entries = new ArrayList<>(runStore.builds().runsOf(targets));
        Sets.difference(failed, entries.stream().map(BuildIndex.Entry::run).collect(Collectors.toSet()))
                .forEach(lost -> entries.add(new BuildIndex.Entry(lost, "", false)));
        for (BuildIndex.Entry entry : entries) {
            String id = entry.run();
            boolean harmless = entry.ended() && !failed.contains(id);
            if (id.equals(candidate.id()) || (harmless && id.compareTo(since) < 0)) {
                continue;
            } else if (pruned.contains(id)) {
                pruned.find(id)
                        .ifPresent(run -> runs.add(new BuildRun(
                                summaryOf(run, candidate, dismissals.containsKey(id)),
                                run.digests().getOrDefault("gate", ""),
                                null,
                                Map.of())));
                continue;
            }
            try {
                RunState run = new RunState(runStore.require(id));
                runs.add(new BuildRun(
                        summaryOf(run, candidate, dismissals.containsKey(id)),
                        Sha256.of(run.manifest().gate()),
                        run,
                        run.stored().records()));
            } catch (InvalidInputException damage) {
                if (!harmless) {
                    List<OtherRun.Part> differences =
                            differences(runStore.builds().digestsOf(entry), candidate);
                    runs.add(new BuildRun(
                            new OtherRun(
                                    id,
                                    false,
                                    false,
                                    null,
                                    0,
                                    false,
                                    false,
                                    differences,
                                    OtherRun.Order.EARLIER,
                                    dismissals.containsKey(id),
                                    List.of()),
                            "",
                            null,
                            Map.of()));
                }
            }
        }
        return runs;
    }

    String id() {
        return summary.id();
    }

    KnownRun asKnown() {
        return new KnownRun(id(), summary.decision(), gate, summary.criticalFailures());
    }

    private static OtherRun summaryOf(RunState run, RunState candidate, boolean dismissed) {
        List<OtherRun.Part> differences = new ArrayList<>(parts(run.manifest().differences(candidate.manifest())));
        if (failsBaselineRule(run.outcome()) && !baselineOf(run).equals(baselineOf(candidate))) {
            differences.add(OtherRun.Part.BASELINE);
        }
        boolean isRegrade = run.stored().record().regradeSource() != null;

        return new OtherRun(
                run.id(),
                run.stored().record().isTry(),
                run.outcome().isEarly(),
                run.outcome().decision(),
                run.outcome().criticalFailures(),
                run.isOverturned(),
                false,
                differences,
                order(run.id(), isRegrade, candidate),
                dismissed,
                isRegrade ? List.of() : run.revisions().target());
    }

    private static OtherRun summaryOf(PrunedRun run, RunState candidate, boolean dismissed) {
        return new OtherRun(
                run.run(),
                run.tried(),
                false,
                run.decision(),
                run.criticalFailures(),
                run.overturned(),
                run.failed(),
                differences(run.digests(), candidate),
                order(run.run(), run.regrade(), candidate),
                dismissed,
                run.revisions());
    }

    private static OtherRun.Order order(String id, boolean isRegrade, RunState candidate) {
        return id.compareTo(candidate.id()) < 0
                ? OtherRun.Order.EARLIER
                : isRegrade ? OtherRun.Order.LATER_REGRADE : OtherRun.Order.LATER;
    }

    /** The parts that differ from the candidate's, of a run that is known only by its digests. */
    private static List<OtherRun.Part> differences(Map<String, String> theirs, RunState candidate) {
        return parts(List.copyOf(Maps.filterEntries(
                        candidate.manifest().digests(), part -> !part.getValue().equals(theirs.get(part.getKey())))
                .keySet()));
    }

    private static List<OtherRun.Part> parts(List<String> ofManifest) {
        return Stream.of(OtherRun.Part.values())
                .filter(part -> ofManifest.contains(Words.of(part)))
                .toList();
    }

    private static boolean failsBaselineRule(Outcome outcome) {
        return outcome.reasons().stream()
                .anyMatch(reason -> reason.topic() == Reason.Topic.BASELINE && reason.decision() == Decision.FAIL);
    }

    private static List<Optional<String>> baselineOf(RunState run) {
        return List.of(run.baseline(), run.result().map(RunResult::baselineVersion));
    }
}
