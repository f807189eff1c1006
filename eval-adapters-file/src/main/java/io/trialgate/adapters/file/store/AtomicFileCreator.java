package io.trialgate.adapters.file.store;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.TimeUnit;

/** Gives a draft its name in one step, and never replaces a file. */
record AtomicFileCreator(HardLinks links) {
    private static final int MAX_WAITS = 30_000;
    private static final int WAIT_MILLIS = 2;

    /** Makes a hard link, which some network and container mounts cannot. */
    interface HardLinks {
        void create(Path link, Path existing) throws IOException;
    }

    /** Returns false if the name is taken. */
    boolean publish(Path file, Path draft) throws IOException {
        try {
            links.create(file, draft);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (NoSuchFileException e) {
            throw e;
        } catch (FileSystemException | UnsupportedOperationException e) {
            return rename(file, draft);
        }
    }

    /** Renames under a file lock, since a rename would replace an existing file. The lock belongs to the whole process, so threads must synchronize too. */
    private static synchronized boolean rename(Path file, Path draft) throws IOException {
        Path lock = draft.resolveSibling("lock");
        try (FileOutputStream holder = new FileOutputStream(lock.toFile(), true)) {
            // Unlike lock(), this works on an interrupted thread.
            for (int waits = 0; holder.getChannel().tryLock() == null; waits++) {
                if (waits == MAX_WAITS) {
                    throw new IOException("another process keeps " + lock + " locked");
                }
                Uninterruptibles.sleepUninterruptibly(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            }
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return true;
        }
    }
}
