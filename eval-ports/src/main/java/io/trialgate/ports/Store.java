package io.trialgate.ports;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Named, write-once blobs. It is used from many threads, and by several processes at once.
 *
 * <p>A name is one or more parts of lower-case letters, digits, dots, hyphens and underscores, joined by slashes; no
 * part starts with a dot. Every method throws {@link UncheckedIOException}, with a message for the user, if the store
 * cannot be reached.
 */
public interface Store extends AutoCloseable {
    /**
     * Stores a blob whole or not at all, even if the process dies. The caller does not change the array afterwards.
     *
     * @return false, having changed nothing, if the name is taken; of two callers at once, exactly one gets true
     */
    boolean put(String name, byte[] content);

    Optional<byte[]> get(String name);

    /**
     * The last parts of the blobs and folders directly in a folder, sorted; the empty name is the top. A folder with no blob
     * is listed only while one is being put there, or if its writer died.
     */
    List<String> list(String folder);

    /** Deletes a blob if it is there. */
    void delete(String name);

    /**
     * Takes the lock with this name, which has one part, unless someone holds it, in this process or another. The lock of a
     * process that died is free.
     *
     * <p>By default it is a lease, kept in blobs under {@code locks}, so a store need not implement it. Its holder renews it
     * every second, and this method waits for up to ten seconds to learn whether the holder is alive.
     */
    default Optional<Lock> tryLock(String name) {
        return Lease.tryAcquire(this, name);
    }

    /** Deletes what writers that died have left of blobs that never got a name. A write that is under way must survive it. */
    default void sweep() {}

    /** The folder that holds it, if it is on this machine's disk, so that a sandbox can hide it. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** Where it is, for the record of each run. It must hold no password or token. By default, its folder. */
    default Optional<String> location() {
        return folder().map(path -> path.normalize().toString());
    }

    @Override
    default void close() {}

    /** A lock that was taken. Thread-safe. */
    interface Lock extends AutoCloseable {
        /** False once it is known that another has taken over, as from a holder that was suspended. It does not throw. */
        default boolean isHeld() {
            return true;
        }

        /** Releases it. It does not throw, and a second call does nothing. */
        @Override
        void close();
    }
}
