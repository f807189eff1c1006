package io.trialgate.store;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries out a purge of any number of runs, under one entry of the chain. Nothing is deleted until the rows that remain are stored and
 * that entry covers each run's record of them.
 */
final class PurgeWriter {
    /** One run's next purge, whose record is stored and does not count yet. */
    private record Draft(List<RunPurge> purges, PurgeHistory earlier, String digest) {}

    private PurgeWriter() {}

    /**
     * Returns false if it only completed an earlier purge, and so added nothing to the chain.
     *
     * @param purges in the order in which their runs are to lose the text; a run with several has the place of its last
     */
    static boolean write(List<RunPurge> purges, Chain chain, Instant at, Value about) {
        List<List<RunPurge>> byRun = Lists.reverse(List.copyOf(Lists.reverse(purges).stream()
                .collect(Collectors.groupingBy(
                        purge -> purge.run().record().id(), LinkedHashMap::new, Collectors.toList()))
                .values()));
        byRun.forEach(ofRun -> ofRun.get(0).run().folder().loose().merge());
        List<Draft> drafts = drafts(byRun);
        boolean entered = !drafts.isEmpty();
        while (!drafts.isEmpty()) {
            Chain.Entry entry = appendToChain(drafts, chain, at, about);
            // A run whose next number a concurrent purge has taken needs a new record, and so a new entry.
            drafts = drafts(drafts.stream()
                    .filter(draft -> !draft.earlier.addPointer(blobsOf(draft.purges), entry, draft.digest))
                    .map(Draft::purges)
                    .toList());
        }
        byRun.forEach(ofRun -> deleteReplaced(blobsOf(ofRun)));
        return entered;
    }

    /** What these purges of one run would replace, by the blobs' names. */
    static Map<String, PurgeHistory.Replacement> changes(
            List<RunPurge> purges, PurgeHistory earlier, BiConsumer<PurgeHistory.Replacement, byte[]> remainsWriter) {
        SealedBlobs blobs = blobsOf(purges);
        NavigableSet<String> names = TextBlobs.in(blobs);
        names.addAll(earlier.replacements().keySet());
        Map<String, PurgeHistory.Replacement> changes = new TreeMap<>();
        for (String name : names) {
            List<RunPurge> reaching =
                    purges.stream().filter(purge -> purge.reaches(name)).toList();
            byte[] content = reaching.isEmpty() ? new byte[0] : blobs.get(name).orElse(new byte[0]);
            byte[] rest = content;
            for (RunPurge purge : reaching) {
                rest = purge.remainder(name, rest);
            }
            if (rest.length < content.length) {
                PurgeHistory.Replacement replacement = new PurgeHistory.Replacement(
                        blobs.originalDigest(name), rest.length == 0 ? null : Sha256.of(rest), earlier.count() + 1);
                changes.put(name, replacement);
                if (rest.length > 0) {
                    remainsWriter.accept(replacement, rest);
                }
            }
        }
        return changes;
    }

    private static List<Draft> drafts(List<List<RunPurge>> byRun) {
        List<Draft> drafts = new ArrayList<>();
        for (List<RunPurge> purges : byRun) {
            SealedBlobs blobs = blobsOf(purges);
            PurgeHistory earlier = blobs.currentPurges();
            List<PurgeScope> scopes = purges.stream().map(RunPurge::scope).toList();
            Map<String, PurgeHistory.Replacement> changes = changes(
                    purges, earlier, (replacement, rows) -> blobs.store().put(blobs.path(replacement.name()), rows));
            if (!changes.isEmpty() || !scopes.stream().allMatch(earlier::include)) {
                drafts.add(new Draft(purges, earlier, earlier.addRecord(blobs, scopes, changes)));
            }
        }
        return drafts;
    }

    private static Chain.Entry appendToChain(List<Draft> drafts, Chain chain, Instant at, Value about) {
        List<RunRecord> runs =
                drafts.stream().map(draft -> draft.purges.get(0).run().record()).toList();
        List<String> ids = runs.stream().map(RunRecord::id).sorted().toList();
        List<String> evals =
                runs.stream().map(run -> run.manifest().eval()).distinct().toList();
        Value body = about.toBuilder()
                .put("runs", Value.from(ids))
                .put("run", ids.size() == 1 ? ids.get(0) : null)
                .put("eval", evals.size() == 1 ? evals.get(0) : null)
                .put(
                        "suites",
                        Value.from(drafts.stream()
                                .flatMap(draft -> draft.purges.stream())
                                .flatMap(purge -> purge.scope().suites().stream())
                                .distinct()
                                .toList()))
                .build();
        return chain.append(
                PurgeHistory.KIND,
                at,
                body,
                drafts.stream()
                        .collect(Collectors.toMap(
                                draft -> blobsOf(draft.purges).path(PurgeHistory.recordName(draft.digest)),
                                Draft::digest)));
    }

    /** Deletes what a run's purges replaced. It keeps remains with a later number, which may be a concurrent purge's. */
    private static void deleteReplaced(SealedBlobs blobs) {
        PurgeHistory purges = blobs.currentPurges();
        NavigableSet<String> stale = blobs.list(PurgeHistory.REMAINS)
                .headSet(PurgeHistory.REMAINS + "/" + RunFolder.padded(purges.count() + 1L, 8), false);
        purges.replacements().values().forEach(replacement -> stale.remove(replacement.name()));
        Stream.concat(purges.replacements().keySet().stream(), stale.stream())
                .forEach(name -> blobs.store().delete(blobs.path(name)));
    }

    private static SealedBlobs blobsOf(List<RunPurge> ofOneRun) {
        return ofOneRun.get(0).run().folder().blobs();
    }
}
