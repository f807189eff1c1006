package io.trialgate.adapters.agent.directory;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.trialgate.adapters.agent.fixture.Fixture;
import io.trialgate.adapters.agent.fixture.Snapshots;
import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** A private copy of a fixture, and what it holds. */
public final class FolderSnapshot implements Snapshots.Snapshot {
    private final Path root;
    private final SortedMap<String, FileState> entries;
    private final String digest;

    private FolderSnapshot(Path root, SortedMap<String, FileState> entries, String digest) {
        this.root = root;
        this.entries = entries;
        this.digest = digest;
    }

    public static FolderSnapshot take(Fixture fixture, Path root) throws IOException {
        Path source = fixture.path();
        if (source == null) {
            write(fixture.content(), "", root);
        } else {
            copy(source, root);
        }
        SortedMap<String, FileState> entries = new TreeMap<>();
        Value.Builder content = Value.object();
        for (Map.Entry<String, BasicFileAttributes> found :
                FolderListing.of(root, root).entrySet()) {
            FileState entry = FileState.read(root.resolve(found.getKey()), found.getValue());
            entries.put(found.getKey(), entry);
            content.put(found.getKey(), entry.toValue());
        }
        return new FolderSnapshot(root, entries, Sha256.of(content.build()));
    }

    /** An object is a folder, as it is in the state. */
    private static void write(Value files, String prefix, Path root) throws IOException {
        for (Map.Entry<String, Value> file : files.fields().entrySet()) {
            String name = prefix + file.getKey();
            Path path = new ConfinedFolder(root).resolve(name);
            if (file.getValue().isObject()) {
                Files.createDirectories(path);
                write(file.getValue(), name + "/", root);
            } else {
                checkArgument(file.getValue().isText(), "the content of %s must be text; put it in quotes", name);
                Files.createDirectories(requireNonNull(path.getParent()));
                Files.writeString(path, file.getValue().text(), StandardOpenOption.CREATE_NEW);
            }
        }
    }

    /** Of a file's permissions only the executable bit is content, so only that is kept. */
    private static void copy(Path source, Path root) throws IOException {
        checkArgument(Files.isDirectory(source), "%s is not a folder", source);
        for (Map.Entry<String, BasicFileAttributes> found :
                FolderListing.of(source, source).entrySet()) {
            Path from = source.resolve(found.getKey());
            Path to = root.resolve(found.getKey());
            if (found.getValue().isDirectory()) {
                Files.createDirectory(to);
            } else if (found.getValue().isSymbolicLink()) {
                Files.createSymbolicLink(to, target(from, source));
            } else {
                checkArgument(
                        found.getValue().isRegularFile(), "%s is not a file, a folder or a link; remove it", from);
                try (InputStream in = Files.newInputStream(from, LinkOption.NOFOLLOW_LINKS)) {
                    Files.copy(in, to);
                }
                if (FileState.isExecutable(from) && !to.toFile().setExecutable(true, false)) {
                    throw new IOException("cannot make " + to + " executable");
                }
            }
        }
    }

    /** No step of a link may leave the fixture, not even to come back: the copy stands elsewhere. */
    private static Path target(Path link, Path source) throws IOException {
        Path target = Files.readSymbolicLink(link);
        checkArgument(
                !target.isAbsolute(), "the link %s leaves the fixture, since it is absolute; make it relative", link);
        Path reached = requireNonNull(link.getParent());
        for (Path step : target) {
            reached = reached.resolve(step);
            reached = Files.exists(reached) ? reached.toRealPath() : reached.normalize();
            checkArgument(
                    reached.startsWith(source),
                    "the link %s leaves the fixture; put a copy of %s in its place",
                    link,
                    target);
        }
        return target;
    }

    @Override
    public String digest() {
        return digest;
    }

    Environment.Instance open(TempFolders.Folder folder) throws IOException {
        return new DirectoryInstance(folder, copyInto(folder.path()), entries);
    }

    /** Makes a copy inside an empty folder, and returns the copy. */
    public Path copyInto(Path folder) throws IOException {
        // One level down, so that what a program writes to ".." is still private, and is removed.
        Path work = Files.createDirectory(folder.resolve("work"));
        for (String name : entries.keySet()) {
            if (Thread.currentThread().isInterrupted()) {
                throw new IOException("interrupted");
            }
            Files.copy(root.resolve(name), work.resolve(name), LinkOption.NOFOLLOW_LINKS);
        }
        return work;
    }
}
