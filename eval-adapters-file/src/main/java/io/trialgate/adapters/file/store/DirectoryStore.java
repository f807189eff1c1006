package io.trialgate.adapters.file.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import io.trialgate.ports.Store;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.io.ProcessLock;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stores each blob as a file. A blob is written as a draft, and gets its name only when it is complete. */
final class DirectoryStore implements Store {
    private static final Pattern PART = Pattern.compile("[a-z0-9_-][a-z0-9._-]{0,254}");
    private static final int MAX_TRIES = 1000;
    private static final int MAX_READ_SIZE = 256 << 10;

    private final Path root;
    private final AtomicFileCreator publisher;
    private final TempFileFolder drafts;

    DirectoryStore(Path root) {
        this(root, new AtomicFileCreator(Files::createLink));
    }

    DirectoryStore(Path root, AtomicFileCreator publisher) {
        this.publisher = publisher;
        this.root = root.toAbsolutePath();
        this.drafts = new TempFileFolder(this.root, publisher);
    }

    @Override
    public boolean put(String name, byte[] content) {
        Path file = resolve(name);
        try {
            // A run's first and loose rows are too many to sync. All else is, so that what a merge or a purge keeps is
            // safe before it deletes.
            return drafts.publish(
                    content,
                    !name.contains("/loose/") && !name.contains("-0000-00000000."),
                    draft -> place(file, draft));
        } catch (IOException e) {
            throw failure("write to", e);
        }
    }

    private boolean place(Path file, Path draft) throws IOException {
        Path folder = requireNonNull(file.getParent());
        for (int tries = 1; ; tries++) {
            try {
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                return publisher.publish(file, draft);
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                // A delete has pruned the folder in the meantime, unless a file is in its place.
                if (tries == MAX_TRIES || fileInTheWay(folder) != null) {
                    throw e;
                }
            }
        }
    }

    @Override
    public Optional<byte[]> get(String name) {
        Path file = resolve(name);
        try {
            return Optional.of(read(file));
        } catch (IOException e) {
            requireNoBlob(file, e, "read");
            return Optional.empty();
        }
    }

    /** Reads a large file in pieces, since Java keeps a native buffer for each thread that is as large as its largest read. */
    private static byte[] read(Path file) throws IOException {
        int size = Math.toIntExact(Files.size(file));
        if (size <= MAX_READ_SIZE) {
            return Files.readAllBytes(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = new byte[size];
            for (int start = 0; start < content.length; start += MAX_READ_SIZE) {
                ByteStreams.readFully(in, content, start, Math.min(MAX_READ_SIZE, content.length - start));
            }
            return content;
        }
    }

    @Override
    public List<String> list(String folder) {
        try {
            return entries(folder.isEmpty() ? root : resolve(folder));
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** Reads names only: a look at each entry would make a store of many runs slow to list. */
    private List<String> entries(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (PART.matcher(name).matches()) {
                    names.add(name);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        } catch (FileSystemException e) {
            if (!isAbsence(folder, e)) {
                throw e;
            }
        }
        Collections.sort(names);
        return List.copyOf(names);
    }

    @Override
    public void delete(String name) {
        Path file = resolve(name);
        try {
            if (!Files.isDirectory(file)) {
                Files.delete(file);
            }
        } catch (IOException e) {
            requireNoBlob(file, e, "delete from");
        }
        // Removing a folder fails unless it is empty, so this cannot take a blob that was just put.
        Path folder = file.getParent();
        while (folder != null
                && !folder.equals(root)
                && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && folder.toFile().delete()) {
            folder = folder.getParent();
        }
    }

    /** A lock of the system's, which is free as soon as its process dies. */
    @Override
    public Optional<Lock> tryLock(String name) {
        checkArgument(PART.matcher(name).matches(), "'%s' is not a valid name of a lock", name);
        try {
            return ProcessLock.tryAcquire(drafts.lockFile(name)).map(lock -> lock::close);
        } catch (ProcessLock.UnsupportedException e) {
            return Store.super.tryLock(name);
        } catch (IOException e) {
            throw failure("write to", e);
        }
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(root);
    }

    @Override
    public void sweep() {
        try {
            drafts.removeAll();
        } catch (IOException e) {
            throw failure("delete from", e);
        }
    }

    private void requireNoBlob(Path file, IOException cause, String action) {
        if (!Files.isDirectory(file) && !isAbsence(requireNonNull(file.getParent()), cause)) {
            throw failure(action, cause);
        }
    }

    /** True if the failure means that the name does not exist, and not that the store cannot be reached. */
    private boolean isAbsence(Path folder, IOException cause) {
        return fileInTheWay(root) == null && (cause instanceof NoSuchFileException || fileInTheWay(folder) != null);
    }

    private static @Nullable Path fileInTheWay(Path folder) {
        Path each = folder;
        while (each != null && !Files.isRegularFile(each)) {
            each = each.getParent();
        }
        return each;
    }

    private Path resolve(String name) {
        for (String part : name.split("/", -1)) {
            checkArgument(PART.matcher(part).matches(), "'%s' is not a valid name in a store", name);
        }
        return root.resolve(name);
    }

    private UncheckedIOException failure(String action, IOException cause) {
        Path obstacle = cause instanceof FileSystemException system
                        && system.getFile() != null
                        && !(cause instanceof AccessDeniedException)
                ? fileInTheWay(Path.of(system.getFile()))
                : null;
        String why = obstacle != null ? "the file " + obstacle + " is in the way" : TextFiles.cause(cause);
        String cure = why.contains("space") || why.contains("quota") ? "free some space, or " : "";
        return new UncheckedIOException(
                "cannot " + action + " the store " + root + ": " + why + "; " + cure + "choose another with --store",
                cause);
    }
}
