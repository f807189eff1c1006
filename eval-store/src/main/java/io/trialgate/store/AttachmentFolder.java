package io.trialgate.store;

import io.trialgate.domain.message.Attachment;
import io.trialgate.ports.Store;
import io.trialgate.ports.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * The attachments of all runs, each stored once under its digest. A sealed row of cases names that digest, so the seal covers the
 * content too. An attachment stays for as long as any stored case has it.
 */
final class AttachmentFolder {
    static final String FOLDER = "attachments";

    private final Store store;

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
        return () -> new ByteArrayInputStream(
                store.get(nameOf(digest)).orElseThrow(() -> new IOException("it is not in the store")));
    }

    /** Throws if an attachment of one of the run's stored cases is missing or changed. It skips and adds to {@code checked}. */
    void requireIntact(StoredRun run, Set<String> checked) {
        for (String digest : usedBy(run)) {
            if (!checked.contains(digest)) {
                var unused = Records.require(store, nameOf(digest), digest);
                checked.add(digest);
            }
        }
    }

    /** Deletes the attachments that no stored case has any more. */
    void deleteUnused(RunStore runs) {
        Set<String> unused = new HashSet<>(store.list(FOLDER));
        Set<String> seen = new HashSet<>();
        // A run that began meanwhile may use what it found stored.
        while (!unused.isEmpty() && !seen.containsAll(runs.ids())) {
            for (String id : runs.ids()) {
                if (seen.add(id)) {
                    runs.open(id).ifPresent(run -> unused.removeAll(usedBy(run)));
                }
            }
        }
        unused.forEach(digest -> store.delete(nameOf(digest)));
    }

    /** The digests that the run's stored cases name. Purged cases are gone, and so name none. */
    private static Set<String> usedBy(StoredRun run) {
        Set<String> digests = new HashSet<>();
        SealedBlobs blobs = run.folder().blobs();
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            if (!run.record()
                    .manifest()
                    .dataset()
                    .get("suites")
                    .get(suite.name())
                    .get(FOLDER)
                    .isMissing()) {
                for (int batch : suite.batches()) {
                    String name = RunFolder.Part.first(batch).name(RunFolder.CASES);
                    blobs.get(name)
                            .ifPresent(rows -> Records.readLines(
                                    blobs.path(name), rows, row -> digests.addAll(CaseRows.attachmentsOf(row))));
                }
            }
        }
        return digests;
    }

    private static String nameOf(String digest) {
        return FOLDER + "/" + digest;
    }
}
