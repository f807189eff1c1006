package io.trialgate.adapters.file.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The hidden folder in which blobs are written before they get their names. It sets the store up when first used. */
final class TempFileFolder {
    private static final Duration STALE = Duration.ofHours(1);

    private final Path root;
    private final Path folder;
    private final AtomicFileCreator publisher;
    private volatile boolean prepared;

    /** Gives a complete draft its name. Returns false if the name is taken. */
    interface Naming {
        boolean name(Path draft) throws IOException;
    }

    TempFileFolder(Path root, AtomicFileCreator publisher) {
        this.publisher = publisher;
        this.root = root;
        this.folder = root.resolve(".drafts");
    }

    /** A durable blob is on the disk before it has a name, so that a power cut cannot leave it named and empty. */
    boolean publish(byte[] content, boolean durable, Naming naming) throws IOException {
        if (!prepared || !Files.isDirectory(folder)) {
            prepare();
        }
        try {
            return write(content, durable, naming);
        } catch (NoSuchFileException swept) {
            return write(content, durable, naming);
        }
    }

    /** The file for a lock, in a hidden folder of its own. */
    Path lockFile(String name) throws IOException {
        if (!prepared) {
            prepare();
        }
        return Files.createDirectories(root.resolve(".locks")).resolve(name);
    }

    /** Deletes all drafts. A writer that loses its draft writes it again. */
    void removeAll() throws IOException {
        if (Files.isDirectory(folder)) {
            List<Path> drafts;
            try (Stream<Path> entries = Files.list(folder)) {
                drafts = entries.filter(entry -> entry.toString().endsWith(".draft"))
                        .toList();
            }
            for (Path draft : drafts) {
                Files.deleteIfExists(draft);
            }
        }
    }

    private boolean write(byte[] content, boolean durable, Naming naming) throws IOException {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        Path draft = folder.resolve(new UUID(random.nextLong(), random.nextLong()) + ".draft");
        try {
            // Unlike a channel, this stream still writes on an interrupted thread, which may be saving its last
            // results. It appends, since truncating a file makes closing it wait for the disk.
            Files.createFile(draft);
            try (FileOutputStream out = new FileOutputStream(draft.toFile(), true)) {
                out.write(content);
                if (durable) {
                    out.getFD().sync();
                }
            }
            return naming.name(draft);
        } finally {
            // A draft that cannot be deleted now is removed once it is stale.
            boolean unused = draft.toFile().delete();
        }
    }

    private synchronized void prepare() throws IOException {
        StoreRoot.create(root);
        Files.createDirectories(folder);
        if (StoreRoot.lacksGitignore(root)) {
            write("*\n".getBytes(UTF_8), false, draft -> publisher.publish(root.resolve(".gitignore"), draft));
        }
        removeStale();
        prepared = true;
    }

    private void removeStale() throws IOException {
        long oldest = System.currentTimeMillis() - STALE.toMillis();
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, "*.draft")) {
            for (Path draft : drafts) {
                // Another process may be removing it too.
                boolean unused =
                        draft.toFile().lastModified() < oldest && draft.toFile().delete();
            }
        }
    }
}
