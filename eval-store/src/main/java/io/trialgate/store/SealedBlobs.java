package io.trialgate.store;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The blobs of one run. It keeps the digest of each one written, and checks each one read against the seal.
 *
 * <p>A new run's blobs are held back until {@link #commit}, as far as a small buffer allows, so that an eval that is
 * refused halfway leaves nothing behind. Thread-safe.
 */
final class SealedBlobs {
    private static final int BUFFER_BYTES = 8 << 20;

    private final Store store;
    private final String prefix;

    private final Map<String, String> digests = new ConcurrentHashMap<>();
    private final Map<String, byte[]> buffered = new ConcurrentHashMap<>();
    private final AtomicLong bufferLeft;
    private volatile @Nullable PurgeHistory purges;

    /** Held while a new run is in the store only in part. */
    private Store.@Nullable Lock staging;

    private volatile boolean uncommitted;

    private SealedBlobs(Store store, String folder, long bufferLeft) {
        this.store = store;
        this.prefix = folder + "/";

        this.bufferLeft = new AtomicLong(bufferLeft);
        this.uncommitted = bufferLeft >= 0;
    }

    static SealedBlobs of(Store store, String folder) {
        return new SealedBlobs(store, folder, -1);
    }

    static SealedBlobs staged(Store store, String folder) {
        return new SealedBlobs(store, folder, BUFFER_BYTES);
    }

    /** A view of the same blobs that checks no digests. */
    SealedBlobs unsealed() {
        return of(store, prefix.substring(0, prefix.length() - 1));
    }

    /** The last part of the folder's name. */
    String folderName() {
        return prefix.substring(prefix.indexOf('/') + 1, prefix.length() - 1);
    }

    /** Returns false if the name is taken. */
    boolean tryPut(String name, byte[] content) {
        if (bufferLeft.addAndGet(-content.length) >= 0) {
            buffered.put(name, content);
        } else {
            if (uncommitted) {
                stage();
            }
            if (!store.put(prefix + name, content)) {
                return false;
            }
        }
        digests.put(name, Sha256.of(content));
        return true;
    }

    /** A write of rows that failed is tried again, and may find that it had taken effect. */
    void put(String name, byte[] content) {
        if (!tryPut(name, content)
                && !(name.startsWith(RunFolder.ROWS) && Arrays.equals(read(name).orElse(null), content))) {
            throw nameTaken(name);
        }
    }

    /** Like {@link #put}, for a blob that no seal will name. */
    void putUnsealed(String name, byte[] content) {
        if (!store.put(prefix + name, content)
                && read(name).filter(stored -> !Arrays.equals(stored, content)).isPresent()) {
            throw nameTaken(name);
        }
    }

    /** Reads a blob and checks its digest. For a purged blob it returns the rows that remain, if any. */
    Optional<byte[]> get(String name) {
        if (TextBlobs.of(name).isEmpty()) {
            return checked(name, read(name), digests.get(name));
        }
        PurgeHistory known = purges();
        PurgeHistory.Replacement replacement = known.replacements().get(name);
        if (replacement != null && !replacement.original().equals(digests.getOrDefault(name, replacement.original()))) {
            throw Records.damaged(path(name), "had changed before it was purged");
        } else if (replacement != null && replacement.remains() == null) {
            return Optional.empty();
        }
        String holder = replacement == null ? name : replacement.name();
        Optional<byte[]> content = read(holder);
        if (content.isEmpty() && currentPurges().count() > known.count()) {
            return get(name);
        }
        return checked(holder, content, replacement == null ? digests.get(name) : replacement.remains());
    }

    /** Throws if the blob is not as it was sealed, or as a purge left it. */
    void verify(String name) {
        var unused = get(name);
    }

    /** Throws unless a purged blob is deleted, or is unchanged because the purge died before deleting it. */
    void requireGoneOrUnchanged(String name) {
        read(name).ifPresent(content -> checked(name, Optional.of(content), originalDigest(name)));
    }

    /** The digest that a blob had before any purge. */
    String originalDigest(String name) {
        String known = digests.get(name);
        if (known != null) {
            return known;
        }
        Optional<String> found = get(name).map(Sha256::of);
        return Optional.ofNullable(purges().replacements().get(name))
                .map(PurgeHistory.Replacement::original)
                .or(() -> found)
                .orElseThrow(() -> Records.missing(path(name)));
    }

    /** The run's purges, read again if there are new ones. */
    PurgeHistory currentPurges() {
        PurgeHistory current = purges;
        if (current == null
                || current.count() != store.list(prefix + PurgeHistory.FOLDER).size()) {
            current = new PurgeHistory(store, prefix);
            purges = current;
        }
        return current;
    }

    PurgeHistory purges() {
        PurgeHistory known = purges;
        return known == null ? currentPurges() : known;
    }

    private Optional<byte[]> read(String name) {
        return Optional.ofNullable(buffered.get(name)).or(() -> store.get(prefix + name));
    }

    private Optional<byte[]> checked(String name, Optional<byte[]> content, @Nullable String digest) {

        if (digest != null && !content.map(Sha256::of).equals(Optional.of(digest))) {
            throw content.isEmpty() ? Records.missing(path(name)) : Records.changed(path(name));
        }
        return content;
    }

    byte[] require(String name) {
        return get(name).orElseThrow(() -> Records.missing(path(name)));
    }

    /** The names in a folder, including sealed blobs that are gone, so that reading those fails. */
    NavigableSet<String> list(String folder) {
        NavigableSet<String> names = new TreeSet<>();
        store.list(prefix + folder).forEach(name -> names.add(folder + "/" + name));
        digests.keySet().stream().filter(name -> name.startsWith(folder + "/")).forEach(names::add);
        return names;
    }

    /** The digest of each of these blobs. */
    Map<String, String> digestsOf(Collection<String> names) {
        return Maps.toMap(names, this::originalDigest);
    }

    /** Decodes a record of this run; empty if there is none. */
    <T> Optional<T> find(String name, Function<Value, T> decode) {
        return get(name).map(bytes -> Records.read(path(name), bytes, decode));
    }

    /** Why a segment stopped early; empty if it did not, or if the reason was purged. */
    Optional<String> stopReason(int segment) {
        return find(RunFolder.stopName(segment), json -> Records.text(json, "why"));
    }

    /** The digests that a segment's seal lists. */
    Map<String, String> readSeal(int segment) {
        String seal = RunFolder.segmentName(segment, RunFolder.SEAL);
        return Records.read(path(seal), require(seal), json -> Values.readMap(json.get("blobs"), Value::text));
    }

    /** From now on, these blobs must have these digests. */
    void expect(Map<String, String> sealed) {
        digests.putAll(sealed);
    }

    /** Writes what was held back. No other thread may be writing. */
    void commit() {
        unstage();
        if (digests.size() > buffered.size()) {
            requireNotPurged();
        }
        RunStore.mark(store);
        bufferLeft.set(-1);
        buffered.forEach((name, content) -> {
            if (!store.put(prefix + name, content)) {
                throw nameTaken(name);
            }
        });
        buffered.clear();
    }

    /** Removes all that was written through this object. */
    void discard() {
        digests.keySet().stream()
                .filter(name -> !buffered.containsKey(name))
                .forEach(name -> store.delete(prefix + name));
        buffered.clear();
        unstage();
    }

    Store store() {
        return store;
    }

    String path(String name) {
        return prefix + name;
    }

    private synchronized void stage() {
        if (staging == null) {
            staging = new RunOwners(store).stage(folderName());
        }
    }

    private synchronized void unstage() {
        uncommitted = false;
        if (staging != null) {
            try {
                new RunOwners(store).unstage(folderName());
            } finally {
                staging.close();
                staging = null;
            }
        }
    }

    /** Throws if a purge took this uncommitted run for an abandoned one, and deleted its rows. */
    private void requireNotPurged() {
        NavigableSet<String> stored = unsealed().list(RunFolder.ROWS);
        if (!digests.keySet().stream().allMatch(name -> buffered.containsKey(name) || stored.contains(name))) {
            discard();
            throw new UncheckedIOException(
                    "a purge took cases of this run while they were read; run it again",
                    new NoSuchFileException(prefix));
        }
    }

    private UncheckedIOException nameTaken(String name) {
        return new UncheckedIOException(
                "another process has written " + path(name) + "; run it again", new FileAlreadyExistsException(name));
    }
}
