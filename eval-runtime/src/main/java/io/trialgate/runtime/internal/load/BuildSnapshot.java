package io.trialgate.runtime.internal.load;

import com.google.common.collect.Sets;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.TargetParts;
import io.trialgate.support.io.FileHashes;
import io.trialgate.support.io.ListedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The hashes of a live target's {@code files} and of the parts that it found itself, at one moment. */
public final class BuildSnapshot {
    /** The key of a target's description that holds its parts. Runs of Trialgate 0.1 do not have it. */
    public static final String OBSERVED = "observed";

    private static final String UNREADABLE = "unreadable";

    private final SortedMap<Path, String> hashes = new TreeMap<>();
    private final Value listed;
    private final Value observed;

    BuildSnapshot(List<Path> listedPaths, TargetParts parts) {
        List<String> digests = new ArrayList<>();
        for (Path path : listedPaths) {
            try {
                digests.add(ListedFiles.digest(path, this::remember));
            } catch (IOException e) {
                remember(path, UNREADABLE);
                digests.add(UNREADABLE);
            }
        }
        listed = digests.isEmpty() ? Value.MISSING : Value.from(digests);
        Value.Builder variables = Value.object();
        new TreeMap<>(parts.variables()).forEach((name, value) -> variables.put(name, Sha256.of(Value.of(value))));
        observed = unlessEmpty(
                Value.object().put("files", hashFiles(parts.files())).put("variables", unlessEmpty(variables)));
    }

    /** The target's description, with these hashes in it. */
    public Value describe(Value target) {
        return target.toBuilder().put("files", listed).put(OBSERVED, observed).build();
    }

    /** A target's description, without {@link #OBSERVED} if an earlier description of it was made without. */
    public static Value asIn(Value earlier, Value target) {
        return earlier.get(OBSERVED).isMissing()
                ? target.toBuilder().put(OBSERVED, Value.MISSING).build()
                : target;
    }

    /** True if these are the hashes that a manifest's target has. */
    public boolean matches(Value target) {
        return asIn(target, describe(target)).equals(target);
    }

    public boolean hasFiles() {
        return !hashes.isEmpty();
    }

    /** The files that were added, removed or edited between this snapshot and a later one. */
    public List<Path> differences(BuildSnapshot later) {
        return Sets.union(hashes.keySet(), later.hashes.keySet()).stream()
                .filter(file -> !Objects.equals(hashes.get(file), later.hashes.get(file)))
                .toList();
    }

    /** The files that have other content now. It lists no folder, and so is cheap enough to ask during a run. */
    public List<Path> edited() {
        return hashes.keySet().stream()
                .filter(file ->
                        hash(file).filter(now -> !now.equals(hashes.get(file))).isPresent())
                .toList();
    }

    /** One hash stands for all the files of a subfolder, which keeps the manifest short and still says where a change is. */
    private Value hashFiles(Map<String, Path> files) {
        Map<String, Value.Builder> folders = new TreeMap<>();
        Value.Builder described = Value.object();
        new TreeMap<>(files).forEach((name, file) -> {
            String hash = hash(file).orElse(UNREADABLE);
            remember(file, hash);
            String folder = name.substring(0, name.lastIndexOf('/') + 1);
            (folder.isEmpty() ? described : folders.computeIfAbsent(folder, unused -> Value.object())).put(name, hash);
        });
        folders.forEach((folder, within) -> described.put(folder, Sha256.of(within.build())));
        return unlessEmpty(described);
    }

    private void remember(Path file, String hash) {
        hashes.put(file.toAbsolutePath().normalize(), hash);
    }

    private static Optional<String> hash(Path file) {
        try {
            return Optional.of(FileHashes.of(file));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Value unlessEmpty(Value.Builder object) {
        Value built = object.build();
        return built.fields().isEmpty() ? Value.MISSING : built;
    }
}
