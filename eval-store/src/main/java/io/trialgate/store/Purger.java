package io.trialgate.store;

import com.google.common.collect.Comparators;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the text that a purge reaches, and deletes it only once all the runs that hold it were found intact. */
public record Purger(RunStore runStore, PurgeRequest wanted, Instant now) {
    /**
     * What was deleted, or in a dry run would be.
     *
     * @param copies the copies of the case, each as "suite/id of eval"
     */
    public record Result(
            List<PurgedRun> runs,
            int cachedReplies,
            int abandonedFolders,
            List<String> copies,
            AttachmentCounts attachments) {}

    /**
     * How many attachments go, and how many of the purged cases' stay.
     *
     * @param keptBy for each that stays, one case that still has it
     */
    public record AttachmentCounts(int deleted, int kept, List<String> keptBy) {}

    /** One run that the purge reached, with the number of its files that held the text. */
    public record PurgedRun(RunRecord run, List<String> suites, long files, boolean ended) {}

    public Result purge() {
        // Reading the chain refuses a damaged one.
        var unused = runStore.chain().entries();
        if (!wanted.dryRun()) {
            PrunedRuns.finish(runStore);
        }
        List<RunPurge> chosen = choose();
        requireOneSuite(chosen);
        List<RunPurge> named = withRegrades(chosen);
        CaseCopies content = new CaseCopies(wanted.caseId() == null ? List.of() : named);
        List<RunPurge> copies = copiesOf(content, named);
        copies.forEach(content::add);
        // Copies go first, since a purge that is repeated after a kill finds them by the original's text.
        List<RunPurge> purges = Stream.concat(copies.stream(), named.stream()).toList();
        // The cache and abandoned folders name no eval, so only a wide purge looks there for a case that no run has.
        OrphanedText orphaned = wanted.caseId() != null
                        && wanted.run() == null
                        && wanted.eval() == null
                        && (chosen.isEmpty() || wanted.everywhere())
                ? OrphanedText.of(runStore, wanted.suite(), wanted.caseId(), purges)
                : OrphanedText.of(runStore, purges);
        if (chosen.isEmpty() && orphaned.isEmpty()) {
            refuseUnknownNames();
        }
        purges.forEach(purge -> IntegrityCheck.require(purge.run()));
        Result purged = new Result(
                byRun(purges),
                orphaned.replies(),
                orphaned.folders(),
                namesOf(copies),
                new AttachmentFolder(runStore.store()).count(runStore, purges));
        if (!wanted.dryRun()) {
            if (wanted.run() == null) {
                new KnownCases(runStore).addPurged(content.keys());
            }
            execute(purges, orphaned);
        }
        return purged;
    }

    private void execute(List<RunPurge> purges, OrphanedText orphaned) {
        Value about = Value.object()
                .put("by", wanted.by())
                .put("reason", wanted.reason())
                .put("case", wanted.caseId())
                .build();
        boolean entered = PurgeWriter.write(purges, runStore.chain(), now, about);
        if (!entered && !orphaned.isEmpty()) {
            orphaned.appendToChain(now, about);
        }
        orphaned.delete();
        new AttachmentFolder(runStore.store()).deleteUnused(runStore);
    }

    /** The copies that no purge covers yet: in every run, or with one run given, in it and its regrades. */
    private List<RunPurge> copiesOf(CaseCopies content, List<RunPurge> named) {
        if (content.keys().isEmpty()) {
            return List.of();
        }
        Map<String, PurgeScope> covered = named.stream()
                .collect(Collectors.toMap(purge -> purge.run().record().id(), RunPurge::scope));
        return runStore.runs(id -> wanted.run() == null || covered.containsKey(id))
                .flatMap(run ->
                        content
                                .in(run, covered.getOrDefault(run.record().id(), new PurgeScope(List.of(), null)))
                                .stream())
                .toList();
    }

    private static List<PurgedRun> byRun(List<RunPurge> purges) {
        Map<String, List<RunPurge>> byId = purges.stream()
                .collect(Collectors.groupingBy(purge -> purge.run().record().id(), TreeMap::new, Collectors.toList()));
        return byId.values().stream()
                .map(same -> new PurgedRun(
                        same.get(0).run().record(),
                        same.stream()
                                .flatMap(purge -> purge.scope().suites().stream())
                                .distinct()
                                .toList(),
                        same.stream()
                                .flatMap(purge -> purge.blobNames().stream())
                                .distinct()
                                .count(),
                        same.get(0).run().result().isPresent()))
                .toList();
    }

    private static List<String> namesOf(List<RunPurge> copies) {
        return copies.stream()
                .flatMap(copy -> copy.scope().suites().stream()
                        .map(suite -> suite + "/" + copy.scope().caseId() + " of "
                                + copy.run().record().manifest().eval()))
                .distinct()
                .sorted()
                .toList();
    }

    private List<RunPurge> choose() {
        Map<List<String>, String> lastExpired = wanted.expired() ? lastExpiredRuns() : Map.of();
        return (wanted.run() == null ? runStore.runs(id -> true) : Stream.of(runStore.require(wanted.run())))
                .filter(run -> wanted.eval() == null
                        || wanted.eval().equals(run.record().manifest().eval()))
                .flatMap(run -> find(run, suitesOf(run.record(), lastExpired)))
                .toList();
    }

    private Stream<RunPurge> find(StoredRun run, List<String> suites) {
        return suites.isEmpty()
                ? Stream.empty()
                : Stream.of(new RunPurge(run, new PurgeScope(suites, wanted.caseId())))
                        .filter(purge -> !purge.scope().suites().isEmpty());
    }

    /** By eval and suite, the newest run in which the suite has expired. The date may have been added since its earlier runs. */
    private Map<List<String>, String> lastExpiredRuns() {
        Map<List<String>, String> newest = new HashMap<>();
        runStore.runs(id -> true)
                .map(StoredRun::record)
                .forEach(run -> run.suites().stream()
                        .filter(suite -> hasExpired(run, suite.name()))
                        .forEach(suite -> newest.merge(
                                List.of(run.manifest().eval(), suite.name()), run.id(), Comparators::max)));
        return newest;
    }

    private boolean hasExpired(RunRecord run, String suite) {
        return SuiteGovernance.hasExpired(run.manifest().dataset().get("suites").get(suite), now);
    }

    private List<String> suitesOf(RunRecord run, Map<List<String>, String> lastExpired) {
        return run.suites().stream()
                .map(RunRecord.StoredSuite::name)
                .filter(name -> wanted.suite() == null || wanted.suite().equals(name))
                .filter(name -> !wanted.expired()
                        || run.id()
                                        .compareTo(lastExpired.getOrDefault(
                                                List.of(run.manifest().eval(), name), ""))
                                <= 0)
                .toList();
    }

    /** A regrade holds a copy of its source's text, and may have been regraded in turn. */
    private List<RunPurge> withRegrades(List<RunPurge> chosen) {
        Map<String, List<String>> regrades = new HashMap<>();
        runStore.runs(id -> true)
                .map(StoredRun::record)
                .forEach(run -> Optional.ofNullable(run.regradeSource())
                        .map(RegradeSource::source)
                        .ifPresent(source -> regrades.computeIfAbsent(source, unused -> new ArrayList<>())
                                .add(run.id())));
        Map<String, RunPurge> all = new TreeMap<>();
        chosen.forEach(purge -> all.put(purge.run().record().id(), purge));
        Deque<RunPurge> sources = new ArrayDeque<>(chosen);
        while (!sources.isEmpty()) {
            RunPurge source = sources.remove();
            for (String id : regrades.getOrDefault(source.run().record().id(), List.of())) {
                List<String> own = all.containsKey(id) ? all.get(id).scope().suites() : List.of();
                StoredRun regrade = runStore.require(id);
                find(
                                regrade,
                                Stream.concat(own.stream(), suitesWithCopies(regrade, source))
                                        .toList())
                        .filter(purge -> purge.scope().suites().size() > own.size())
                        .forEach(purge -> {
                            all.put(id, purge);
                            sources.add(purge);
                        });
            }
        }
        return List.copyOf(all.values());
    }

    /** The suites of a regrade that may hold a copy of what is taken from its source. */
    private Stream<String> suitesWithCopies(StoredRun regrade, RunPurge source) {
        return wanted.suite() == null && !wanted.expired()
                ? regrade.record().suites().stream().map(RunRecord.StoredSuite::name)
                : Stream.concat(source.scope().suites().stream(), source.movedTo(regrade).stream());
    }

    private void requireOneSuite(List<RunPurge> chosen) {
        Set<String> places = new TreeSet<>();
        chosen.forEach(purge -> purge.scope()
                .suites()
                .forEach(suite ->
                        places.add("--eval " + purge.run().record().manifest().eval() + " --suite " + suite)));
        if (wanted.caseId() != null && !wanted.everywhere() && places.size() > 1 && !areOneCase(chosen)) {
            throw new InvalidInputException("several suites have a case " + Words.quote(wanted.caseId())
                    + ", so nothing was purged; add --everywhere, or one of: " + String.join("; ", places));
        }
    }

    /** True if the id stands for the same content everywhere, as it does for a case that was moved. */
    private boolean areOneCase(List<RunPurge> chosen) {
        RunPurge first = chosen.get(0);
        return chosen.stream()
                .allMatch(new CaseCopies(List.of(new RunPurge(
                        first.run(), new PurgeScope(first.scope().suites().subList(0, 1), wanted.caseId()))))::covers);
    }

    /** Refuses a name that matches nothing. It is no mistake if nothing has expired. */
    private void refuseUnknownNames() {
        boolean known = wanted.expired()
                && runStore.runs(id -> true)
                        .map(StoredRun::record)
                        .anyMatch(run -> (wanted.eval() == null
                                        || wanted.eval().equals(run.manifest().eval()))
                                && run.suites().stream()
                                        .anyMatch(each -> wanted.suite() == null
                                                || wanted.suite().equals(each.name())));
        if (!known) {
            throw new InvalidInputException((wanted.run() == null ? "the store" : "run " + wanted.run())
                    + " has no case"
                    + named("", wanted.caseId()) + named(" in suite", wanted.suite()) + named(" of eval", wanted.eval())
                    + ", so nothing was purged; 'trialgate trials RUN' shows a run's cases");
        }
    }

    private static String named(String what, @Nullable String name) {
        return name == null ? "" : what + " " + Words.quote(name);
    }
}
