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
final class FolderWatch {
    private static final Duration FINE_TICK = Duration.ofMillis(50);
    private static final Duration COARSE_TICK = Duration.ofSeconds(3);
    private static final int LONGEST_TEXT = 8 << 10;
    private static final int MOST_TEXT = 256 << 10;

    private final Confinement confinement;
    private SortedMap<String, Entry> entries;
    private Map<String, Object> stamps = Map.of();

    FolderWatch(Confinement confinement, SortedMap<String, Entry> entries) {
        this.confinement = confinement;
        this.entries = entries;
    }

    List<Change> changes() throws IOException {
        SortedMap<String, Entry> before = entries;
        scan();
        SortedSet<String> names = new TreeSet<>(before.keySet());
        names.addAll(entries.keySet());
        List<Change> changes = new ArrayList<>();
        long textBytes = 0;
        for (String name : names) {
            Entry was = before.get(name);
            Entry is = entries.get(name);
            // A folder that came or went with its content is told by that content.
            if (Objects.equals(was, is)
                    || (was == null && holdsAny(entries, name))
                    || (is == null && holdsAny(before, name))) {
                continue;
            }
            Value.Builder detail =
                    Value.object().put("change", was == null ? "created" : is == null ? "deleted" : "modified");
            requireNonNull(is == null ? was : is).toValue().fields().forEach(detail::put);
            if (is != null && is.kind() == Entry.Kind.FILE && is.size() <= LONGEST_TEXT && textBytes < MOST_TEXT) {
                textBytes += is.size();
                detail.put("text", text(name));
            }
            changes.add(new Change(name, detail.build()));
        }
        return changes;
    }

    private void scan() throws IOException {
        Path root = confinement.root();
        Instant start = Instant.now();
        SortedMap<String, Entry> found = new TreeMap<>();
        Map<String, Object> settled = new HashMap<>();
        for (Map.Entry<String, BasicFileAttributes> listed : Walk.of(root, root).entrySet()) {
            String name = listed.getKey();
            Path path = root.resolve(name);
            try {
                Object stamp = stamp(path, start);
                boolean same = stamp != null && stamp.equals(stamps.get(name));
                found.put(name, same ? requireNonNull(entries.get(name)) : Entry.read(path, listed.getValue()));
                if (stamp != null) {
                    settled.put(name, stamp);
                }
            } catch (NoSuchFileException removedMeanwhile) {
                // It counts as deleted.
            }
        }
        entries = found;
        stamps = settled;
    }

    /** What any later write will alter; null if there is no such thing yet. */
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

    private static boolean holdsAny(SortedMap<String, Entry> entries, String folder) {
        // '0' is the character after '/'.
        return !entries.subMap(folder + "/", folder + "0").isEmpty();
    }

    /** Null if it is not text, or has changed again; the digest then stands alone. */
    private @Nullable String text(String name) {
        try {
            return confinement.readText(confinement.root().resolve(name), LONGEST_TEXT);
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }
}
