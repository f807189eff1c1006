package io.trialgate.support.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** A lock on a file, which the system releases when the process dies. Closing it deletes the file. Thread-safe. */
public final class ProcessLock implements AutoCloseable {
    /** Closing any handle on a file drops the whole process's lock on it, so a file that is locked here is not opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final RandomAccessFile file;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** The file system has no locks, as on some network mounts. */
    public static final class UnsupportedException extends IOException {
        private static final long serialVersionUID = 1;

        private UnsupportedException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private ProcessLock(Path path, RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    /** Locks the file, which is created if need be. Returns empty if this process or another holds the lock. */
    public static Optional<ProcessLock> tryAcquire(Path file) throws IOException {
        Path path =
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        if (!HELD.add(path)) {
            return Optional.empty();
        }
        Optional<ProcessLock> lock = Optional.empty();
        try {
            lock = open(path);
            return lock;
        } finally {
            if (lock.isEmpty()) {
                HELD.remove(path);
            }
        }
    }

    private static Optional<ProcessLock> open(Path path) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        try {
            // A file that is not empty was held a moment ago, and has been deleted since it was opened.
            if (file.getChannel().tryLock() != null && file.length() == 0) {
                return Optional.of(new ProcessLock(path, file));
            }
        } catch (OverlappingFileLockException e) {
            // Another class loader's copy of this class holds it.
        } catch (IOException e) {
            file.close();
            throw new UnsupportedException(e);
        }
        file.close();
        return Optional.empty();
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try (file) {
            if (path.toFile().delete()) {
                file.setLength(1);
            }
        } catch (IOException e) {
            // The lock went with the handle all the same.
        } finally {
            HELD.remove(path);
        }
    }
}
