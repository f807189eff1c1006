package io.trialgate.adapters.agent.directory;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trialgate.adapters.agent.fixture.TempFolders;
import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import io.trialgate.ports.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** One attempt's folder. */
final class DirectoryInstance implements Environment.Instance {
    private static final int MAX_STATE_SIZE = 64 << 20;

    private final TempFolders.Folder folder;
    private final Path root;
    private final ConfinedFolder confined;
    private final FileTools tools;
    private final FolderChangeTracker watch;

    DirectoryInstance(TempFolders.Folder folder, Path root, SortedMap<String, FileState> entries) {
        this.folder = folder;
        this.root = root;
        confined = new ConfinedFolder(root);
        tools = new FileTools(confined);
        watch = new FolderChangeTracker(confined, entries);
    }

    @Override
    public synchronized ToolResult call(String tool, Value arguments) throws Failure, InterruptedException {
        try {
            folder.requireOpen();
            return ToolResult.of(tools.call(tool, arguments));
        } catch (IllegalArgumentException e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (folder.isClosed() || isDiskFull()) {
                throw failure("the tool " + tool + " could not run", e);
            }
            return ToolResult.error(Words.quote(arguments.get("path").text()) + ": " + TextFiles.cause(e));
        }
    }

    private boolean isDiskFull() {
        return folder.path().toFile().getUsableSpace() == 0;
    }

    @Override
    public synchronized List<Change> changes() throws Failure {
        try {
            List<Change> changes = watch.changes();
            folder.requireOpen();
            return changes;
        } catch (IOException e) {
            throw failure("cannot tell what changed in the folder", e);
        }
    }

    @Override
    public Value state() {
        return read(root, this::content);
    }

    @Override
    public Value state(String name) {
        boolean isOneName = !name.contains("/")
                && !name.contains("\0")
                && !Set.of("", ".", "..").contains(name);
        return isOneName ? read(root.resolve(name), this::content).get(name) : Value.MISSING;
    }

    @Override
    public Snapshot snapshot() {
        return new Snapshot(read(root, this::exactContent), false);
    }

    private interface ContentReader {
        Value read(Path path, BasicFileAttributes attributes) throws IOException;
    }

    private synchronized Value read(Path start, ContentReader reader) {
        try {
            SortedMap<String, BasicFileAttributes> found = FolderListing.of(root, start);
            checkState(
                    found.values().stream()
                                    .filter(BasicFileAttributes::isRegularFile)
                                    .mapToLong(BasicFileAttributes::size)
                                    .sum()
                            <= MAX_STATE_SIZE,
                    "the state is over the limit of 64 MB; grade a smaller part of it, or use the command grader");
            Map<String, Object> tree = new TreeMap<>();
            Map<Path, Map<String, Object>> folders = new HashMap<>(Map.of(root, tree));
            for (Map.Entry<String, BasicFileAttributes> entry : found.entrySet()) {
                Path path = root.resolve(entry.getKey());
                Object content = entry.getValue().isDirectory()
                        ? folders.computeIfAbsent(path, unused -> new TreeMap<>())
                        : reader.read(path, entry.getValue());
                requireNonNull(folders.get(path.getParent())).put(String.valueOf(path.getFileName()), content);
            }
            folder.requireOpen();
            return Value.from(tree);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the folder: " + TextFiles.cause(e), e);
        }
    }

    private Value content(Path path, BasicFileAttributes attributes) throws IOException {
        return attributes.isRegularFile()
                ? Value.of(new String(confined.read(path, MAX_STATE_SIZE), UTF_8))
                : FileState.read(path, attributes).toValue();
    }

    /** Different bytes can read as the same U+FFFD, so a file that is not text is given by its digest. */
    private Value exactContent(Path path, BasicFileAttributes attributes) throws IOException {
        Value content = content(path, attributes);
        return content.text().contains("\ufffd")
                ? FileState.read(path, attributes).toValue()
                : content;
    }

    @Override
    public Optional<Path> workdir() {
        return Optional.of(root);
    }

    @Override
    public synchronized void close() {
        folder.close();
    }

    private static Failure failure(String what, IOException cause) {
        return Failure.environment(what + ": " + TextFiles.cause(cause)).withoutRetry();
    }
}
