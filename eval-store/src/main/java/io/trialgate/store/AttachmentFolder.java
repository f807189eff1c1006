package io.trialgate.store;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import com.google.common.io.ByteStreams;
import io.trialgate.domain.message.Attachment;
import io.trialgate.ports.Store;
import io.trialgate.ports.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * The attachments of all runs, each stored once under its digest. A sealed row of cases names that digest, so the seal covers the
 * content too. An attachment stays for as long as any stored case has it.
 */
final class AttachmentFolder {
    static final String FOLDER = "attachments";

    /** A store gives a blob whole, so only a few are fetched at once, and a large one is sent on from a temporary file. */
    private static final Semaphore FETCHES = new Semaphore(2);

    private static final int MAX_SIZE_IN_MEMORY = 256 << 10;

    private final Store store;

    /** One case's use of an attachment. */
    private record Use(String suite, String caseId, String digest) {}

    AttachmentFolder(Store store) {
        this.store = store;
    }

    /** Stores those that are not there yet, one at a time. */
    void addAll(Collection<Attachment> attachments) {
        Set<String> stored = attachments.isEmpty() ? Set.of() : Set.copyOf(store.list(FOLDER));
        for (Attachment attachment : attachments) {
            if (!stored.contains(attachment.sha256())) {
                try {
                    store.put(nameOf(attachment.sha256()), attachment.bytes());
                } catch (IOException e) {
                    throw new UncheckedIOException(
                            "the attachment " + attachment + " could not be stored: " + TextFiles.cause(e), e);
                }
            }
        }
    }

    Attachment.Content content(String digest) {
        return () -> {
            FETCHES.acquireUninterruptibly();
            try {
                byte[] bytes = store.get(nameOf(digest)).orElseThrow(() -> new IOException("it is not in the store"));
                return bytes.length > MAX_SIZE_IN_MEMORY ? throughFile(bytes) : new ByteArrayInputStream(bytes);
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e);
            } finally {
                FETCHES.release();
            }
        };
    }

    /** Except on Windows, the file loses its name before it is written, so a process that is killed leaves nothing. */
    private static InputStream throughFile(byte[] bytes) throws IOException {
        SeekableByteChannel file = Files.newByteChannel(
                Files.createTempFile("trialgate-", ".attachment"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            ByteStreams.copy(new ByteArrayInputStream(bytes), Channels.newOutputStream(file));
            return Channels.newInputStream(file.position(0));
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Throws if an attachment of one of the run's stored cases is missing or changed. Those in {@code checked} are skipped, and the others are added to it. */
    void requireIntact(StoredRun run, Set<String> checked) {
        forEachUse(run, use -> {
            if (!checked.contains(use.digest)) {
                Records.require(store, nameOf(use.digest), use.digest);
                checked.add(use.digest);
            }
        });
    }

    /** What these purges would leave unused, and which of their attachments other cases would keep. */
    Purger.AttachmentCounts count(RunStore runs, List<RunPurge> purges) {
        Set<String> unused = new HashSet<>(store.list(FOLDER));
        if (unused.isEmpty()) {
            return new Purger.AttachmentCounts(0, 0, List.of());
        }
        Multimap<String, RunPurge> byRun =
                Multimaps.index(purges, purge -> purge.run().record().id());
        Set<String> purged = new HashSet<>();
        Map<String, String> keepers = new HashMap<>();
        runs.runs(id -> true)
                .forEach(run -> forEachUse(run, use -> {
                    if (byRun.get(run.record().id()).stream()
                            .anyMatch(purge -> purge.scope().covers(use.suite, use.caseId))) {
                        purged.add(use.digest);
                    } else {
                        keepers.putIfAbsent(
                                use.digest,
                                use.suite + "/" + use.caseId + " of run "
                                        + run.record().id());
                    }
                }));
        unused.removeAll(keepers.keySet());
        keepers.keySet().retainAll(purged);
        return new Purger.AttachmentCounts(unused.size(), keepers.size(), List.copyOf(new TreeSet<>(keepers.values())));
    }

    /** Deletes the attachments that no stored case has any more. */
    void deleteUnused(RunStore runs) {
        Set<String> unused = new HashSet<>(store.list(FOLDER));
        if (unused.isEmpty()) {
            return;
        }
        Set<String> readRuns = new HashSet<>();
        removeUsed(runs, readRuns, unused);
        for (String digest : List.copyOf(unused)) {
            Optional<byte[]> content = unused.contains(digest) ? store.get(nameOf(digest)) : Optional.empty();
            if (content.isPresent()) {
                store.delete(nameOf(digest));
                // A run that was committed meanwhile may have found it stored. A later one stores it again itself.
                removeUsed(runs, readRuns, unused);
                if (!unused.contains(digest)) {
                    store.put(nameOf(digest), content.get());
                }
            }
        }
    }

    /** Removes from {@code digests} those of the runs that are not in {@code readRuns}, and adds the runs to that. */
    private static void removeUsed(RunStore runs, Set<String> readRuns, Set<String> digests) {
        runs.runs(id -> !readRuns.contains(id)).forEach(run -> {
            readRuns.add(run.record().id());
            forEachUse(run, use -> digests.remove(use.digest));
        });
    }

    /** Purged cases are gone, and so use none. */
    private static void forEachUse(StoredRun run, Consumer<Use> action) {
        SealedBlobs blobs = run.folder().blobs();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            if (new StoredSuiteCases(run, suite).about().get(FOLDER).isMissing()) {
                continue;
            }
            for (int batch : suite.batches()) {
                String name = RunFolder.Part.first(batch).name(RunFolder.CASES);
                List<Use> uses = new ArrayList<>();
                blobs.get(name)
                        .ifPresent(rows -> Records.readLines(
                                blobs.path(name),
                                rows,
                                row -> CaseRows.attachmentsOf(row)
                                        .forEach(digest ->
                                                uses.add(new Use(suite.name(), TextBlobs.CASES.caseOf(row), digest)))));
                uses.forEach(action);
            }
        }
    }

    private static String nameOf(String digest) {
        return FOLDER + "/" + digest;
    }
}
