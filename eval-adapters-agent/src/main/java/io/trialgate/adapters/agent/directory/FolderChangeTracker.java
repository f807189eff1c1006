package io.trialgate.adapters.agent.directory;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Change;
import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tells what changed in a folder, by content. A file is not read again while its inode's change time stands still. No
 * program can set that time, but two writes within one tick of the clock share it, so a recent one proves nothing.
 */
final class FolderChangeTracker {
    private static final Duration FINE_TICK = Duration.ofMillis(50);
    private static final Duration COARSE_TICK = Duration.ofSeconds(3);
    private static final int MAX_TEXT_LENGTH = 8 << 10;
    private static final int MAX_TEXT = 256 << 10;

    private final ConfinedFolder confined;
    private SortedMap<String, FileState> entries;
    private Map<String, Object> stamps = Map.of();

    FolderChangeTracker(ConfinedFolder confined, SortedMap<String, FileState> entries) {
        this.confined = confined;
        this.entries = entries;
    }

    List<Change> changes() throws IOException {
        SortedMap<String, FileState> before = entries;
        scan();
        SortedSet<String> names = new TreeSet<>(before.keySet());
        names.addAll(entries.keySet());
        List<Change> changes = new ArrayList<>();
        long textBytes = 0;
        for (String name : names) {
            FileState was = before.get(name);
            FileState is = entries.get(name);
            // A folder that was added or removed with its files is reported through those files.
            if (Objects.equals(was, is)
                    || (was == null && holdsAny(entries, name))
                    || (is == null && holdsAny(before, name))) {
                continue;
            }
            Value.Builder detail =
                    Value.object().put("change", was == null ? "created" : is == null ? "deleted" : "modified");
            requireNonNull(is == null ? was : is).toValue().fields().forEach(detail::put);
            if (is != null
                    && is.kind() == FileState.Kind.FILE
                    && is.size() <= MAX_TEXT_LENGTH
                    && textBytes < MAX_TEXT) {
                textBytes += is.size();
                detail.put("text", text(name));
            }
            changes.add(new Change(name, detail.build()));
        }
        return changes;
    }

    private void scan() throws IOException {
        Path root = confined.root();
        Instant start = Instant.now();
        SortedMap<String, FileState> found = new TreeMap<>();
        Map<String, Object> settled = new HashMap<>();
        for (Map.Entry<String, BasicFileAttributes> listed :
                FolderListing.of(root, root).entrySet()) {
            String name = listed.getKey();
            Path path = root.resolve(name);
            try {
                Object stamp = stamp(path, start);
                boolean same = stamp != null && stamp.equals(stamps.get(name));
                found.put(name, same ? requireNonNull(entries.get(name)) : FileState.read(path, listed.getValue()));
                if (stamp != null) {
                    settled.put(name, stamp);
                }
            } catch (NoSuchFileException removedMeanwhile) {
                // A file that vanished during the scan counts as deleted.
            }
        }
        entries = found;
        stamps = settled;
    }

    /** A stamp that any later write to the file will change; null if the file changed too recently to have one. */
    private static @Nullable Object stamp(Path path, Instant now) throws IOException {
        if (!path.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            return null;
        }
        Map<String, Object> stamp = Files.readAttributes(path, "unix:ctime,ino,size", LinkOption.NOFOLLOW_LINKS);
        Instant changed = ((FileTime) requireNonNull(stamp.get("ctime"))).toInstant();
        boolean inWholeSeconds = changed.equals(Instant.ofEpochSecond(changed.getEpochSecond()));
        return changed.plus(inWholeSeconds ? COARSE_TICK : FINE_TICK).isBefore(now)
                ? List.copyOf(stamp.values())
                : null;
    }

    private static boolean holdsAny(SortedMap<String, FileState> entries, String folder) {
        // '0' is the character after '/'.
        return !entries.subMap(folder + "/", folder + "0").isEmpty();
    }

    /** The file's text; null if it is not text or has changed again, and then only its digest is reported. */
    private @Nullable String text(String name) {
        try {
            return confined.readText(confined.root().resolve(name), MAX_TEXT_LENGTH);
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }
}
