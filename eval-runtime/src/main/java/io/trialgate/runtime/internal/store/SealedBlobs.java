package io.trialgate.runtime.internal.store;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The blobs of one run. It keeps the digest of each one written, and checks each one read against the seal.
 *
 * <p>A new run's blobs are held back until {@link #commit}, as far as a small buffer allows, so that an eval that is
 * refused halfway leaves nothing behind. Thread-safe.
 */
final class SealedBlobs {
    private static final int MOST_HELD = 8 << 20;

    private final Store store;
    private final String prefix;
    private final Runnable beforeFirstWrite;
    private final Map<String, String> digests = new ConcurrentHashMap<>();
    private final Map<String, byte[]> held = new ConcurrentHashMap<>();
    private final AtomicLong room;

    private SealedBlobs(Store store, String folder, Runnable beforeFirstWrite, long room) {
        this.store = store;
        this.prefix = folder + "/";
        this.beforeFirstWrite = beforeFirstWrite;
        this.room = new AtomicLong(room);
    }

    static SealedBlobs of(Store store, String folder) {
        return new SealedBlobs(store, folder, () -> {}, -1);
    }

    static SealedBlobs staged(Store store, String folder, Runnable onCommit) {
        return new SealedBlobs(store, folder, onCommit, MOST_HELD);
    }

    /** The same blobs, held to no seal. */
    SealedBlobs unsealed() {
        return of(store, prefix.substring(0, prefix.length() - 1));
    }

    /** The last part of the folder's name. */
    String folderName() {
        return prefix.substring(prefix.indexOf('/') + 1, prefix.length() - 1);
    }

    /** Returns false if the name is taken. */
    boolean tryPut(String name, byte[] content) {
        if (room.addAndGet(-content.length) >= 0) {
            held.put(name, content);
        } else if (!store.put(prefix + name, content)) {
            return false;
        }
        digests.put(name, Sha256.of(content));
        return true;
    }

    void put(String name, byte[] content) {
        if (!tryPut(name, content)) {
            throw taken(name);
        }
    }

    Optional<byte[]> get(String name) {
        Optional<byte[]> content = Optional.ofNullable(held.get(name)).or(() -> store.get(prefix + name));
        String digest = digests.get(name);
        if (digest != null && !content.map(Sha256::of).equals(Optional.of(digest))) {
            throw Records.damaged(path(name), content.isEmpty() ? "is missing" : "has changed since it was written");
        }
        return content;
    }

    byte[] require(String name) {
        return get(name).orElseThrow(() -> Records.damaged(path(name), "is missing"));
    }

    /** The names in a folder, with those that should be there and are not, so that reading them fails. */
    NavigableSet<String> list(String folder) {
        NavigableSet<String> names = new TreeSet<>();
        store.list(prefix + folder).forEach(name -> names.add(folder + "/" + name));
        digests.keySet().stream().filter(name -> name.startsWith(folder + "/")).forEach(names::add);
        return names;
    }

    /** The digest of each of these blobs. */
    Value seal(Collection<String> names) {
        Value.Builder seal = Value.object();
        names.forEach(name -> seal.put(name, digests.containsKey(name) ? digests.get(name) : Sha256.of(require(name))));
        return seal.build();
    }

    /** The digests that a sitting's seal lists. */
    Value readSeal(int sitting) {
        String seal = RunFolder.sittingName(sitting, RunFolder.SEAL);
        return Records.read(path(seal), require(seal), json -> json.get("blobs"));
    }

    /** From now on, these blobs must have these digests. */
    void expect(Value seal) {
        seal.fields().forEach((name, digest) -> digests.put(name, digest.text()));
    }

    /** Writes what was held back. No other thread may be writing. */
    void commit() {
        beforeFirstWrite.run();
        room.set(-1);
        held.forEach((name, content) -> {
            if (!store.put(prefix + name, content)) {
                throw taken(name);
            }
        });
        held.clear();
    }

    /** Removes all that was written through this object. */
    void discard() {
        digests.keySet().stream().filter(name -> !held.containsKey(name)).forEach(name -> store.delete(prefix + name));
        held.clear();
    }

    Store store() {
        return store;
    }

    String path(String name) {
        return prefix + name;
    }

    private UncheckedIOException taken(String name) {
        return new UncheckedIOException(
                "another process has written " + path(name) + "; run it again", new FileAlreadyExistsException(name));
    }
}
