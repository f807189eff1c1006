package io.trialgate.support.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A private temporary folder, with a lock file beside it. If its process is killed, the next process that makes one in
 * the same place finds the lock free, and deletes the folder.
 */
public final class ScratchFolder implements AutoCloseable {
    private static final String PREFIX = "trialgate-";
    private static final String LOCK = ".lock";
    private static final int TRIES_TO_DELETE = 3;
    private static final int MAX_DELETE_DEPTH = 8;

    /** A command grader makes a folder for every trial, so each place is swept only once. */
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final ProcessLock lock;

    private ScratchFolder(Path path, ProcessLock lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Makes a new, empty folder in {@code parent}. */
    public static ScratchFolder create(Path parent) throws IOException {
        Path lockFile = Files.createTempFile(parent.toRealPath(), PREFIX, LOCK);
        Optional<ProcessLock> lock = ProcessLock.tryAcquire(lockFile);
        if (lock.isEmpty()) {
            // Another process's sweep came between the two steps.
            return create(parent);
        }
        try {
            if (SWEPT.add(parent)) {
                sweep(parent, Files.getOwner(lockFile));
            }
            return new ScratchFolder(PrivateFolders.create(folderOf(lockFile)), lock.get());
        } catch (IOException e) {
            lock.get().close();
            throw e;
        }
    }

    /** Its real path. */
    public Path path() {
        return path;
    }

    /** Deletes the folder with all that is in it. */
    @Override
    public void close() throws IOException {
        try (lock) {
            delete(path);
        }
    }

    /** Deletes a folder without following links. It retries, since a program that is being ended may still write. */
    public static void delete(Path top) throws IOException {
        for (int tries = 1; ; tries++) {
            try {
                Deque<Path> waiting = new ArrayDeque<>(List.of(top));
                while (!waiting.isEmpty()) {
                    delete(waiting.pop(), 0, top, waiting);
                }
                Files.deleteIfExists(top);
                return;
            } catch (IOException | DirectoryIteratorException e) {
                if (tries == TRIES_TO_DELETE) {
                    throw new IOException("cannot remove the temporary folder " + top + ": " + e, e);
                }
            }
        }
    }

    private static void delete(Path path, int depth, Path top, Deque<Path> waiting) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            File folder = path.toFile();
            folder.setReadable(true);
            folder.setWritable(true);
            folder.setExecutable(true);
            if (depth == MAX_DELETE_DEPTH) {
                // A program can nest folders beyond the longest path that the system takes.
                Path nearer = Files.createTempDirectory(top, "deep");
                waiting.push(nearer);
                Files.move(path, nearer.resolve("d"));
                return;
            }
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    delete(child, depth + 1, top, waiting);
                }
            }
        }
        if (!path.equals(top)) {
            Files.deleteIfExists(path);
        }
    }

    private static void sweep(Path parent, UserPrincipal user) {
        try (DirectoryStream<Path> lockFiles = Files.newDirectoryStream(parent, PREFIX + "[0-9]*" + LOCK)) {
            lockFiles.forEach(lockFile -> deleteIfAbandoned(lockFile, user));
        } catch (IOException | DirectoryIteratorException e) {
            // A shared folder may let its users write, and not list.
        }
    }

    /** Anyone can put a name in a shared folder, so only the user's own files are touched. */
    private static void deleteIfAbandoned(Path lockFile, UserPrincipal user) {
        Path folder = folderOf(lockFile);
        try {
            if (Files.isRegularFile(lockFile, LinkOption.NOFOLLOW_LINKS) && belongsTo(lockFile, user)) {
                try (ProcessLock lock = ProcessLock.tryAcquire(lockFile).orElse(null)) {
                    if (lock != null && belongsTo(folder, user)) {
                        delete(folder);
                    }
                }
            }
        } catch (IOException e) {
            // It is gone already, or cannot be deleted. Neither is a reason to stop this run.
        }
    }

    private static boolean belongsTo(Path path, UserPrincipal user) throws IOException {
        return Files.getOwner(path, LinkOption.NOFOLLOW_LINKS).equals(user);
    }

    private static Path folderOf(Path lockFile) {
        String name = lockFile.getFileName().toString();
        return lockFile.resolveSibling(name.substring(0, name.length() - LOCK.length()));
    }
}
