package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.io.GeneratedFiles;
import io.trialgate.support.io.RealPaths;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what is hidden from a program: the run's answer files, and the stores and version histories around them, which hold copies. */
final class HiddenPaths {
    private static final List<String> HISTORIES = List.of(".git", ".hg", ".jj", ".svn");
    private static final String STORE = ".trialgate";
    private static final int MAX_POINTER_SIZE = 8192;
    /** What a program writes in a covered folder is lost, so a few files are covered one by one. */
    private static final int MAX_SINGLE_MOUNTS = 16;

    private HiddenPaths() {}

    /** The files and the stores, as paths with no link in them, none of which lies within another. */
    static SortedSet<Path> of(Set<Path> hidden, Path evalFolder) {
        Path home = RealPaths.of(evalFolder);
        Set<Path> found = onDisk(hidden);
        for (Path folder : around(found, home)) {
            entries(folder).stream()
                    .filter(entry -> entry.toFile().getName().startsWith(STORE) && GeneratedFiles.isStore(entry))
                    .filter(store -> !home.startsWith(store))
                    .forEach(store -> found.add(RealPaths.of(store)));
        }
        return outermost(found, MAX_SINGLE_MOUNTS, home);
    }

    /** Like {@link #of}, with version histories and all else that is named like a store. */
    static SortedSet<Path> withHistories(Set<Path> hidden, Path evalFolder) throws Failure {
        Path home = RealPaths.of(evalFolder);
        Set<Path> found = onDisk(hidden);
        for (Path folder : around(found, home)) {
            Stream.concat(
                            HISTORIES.stream().map(folder::resolve),
                            entries(folder).stream()
                                    .filter(entry -> entry.toFile().getName().startsWith(STORE)))
                    .filter(Files::exists)
                    .forEach(entry -> found.add(RealPaths.of(entry)));
            found.addAll(repositoryElsewhere(folder));
        }
        return outermost(found, 1, home);
    }

    /** Real paths, in which a jar stands for its entries, and a resource is joined by its copies. */
    private static Set<Path> onDisk(Set<Path> hidden) {
        return hidden.stream()
                .map(path -> path.getFileSystem().equals(FileSystems.getDefault()) ? path : jarOf(path.toUri()))
                .map(RealPaths::of)
                .flatMap(ResourceCopies::including)
                .map(RealPaths::of)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Path jarOf(URI entry) {
        String address = entry.getRawSchemeSpecificPart();
        return Path.of(URI.create(address.substring(0, address.indexOf("!/"))));
    }

    private static Set<Path> around(Set<Path> found, Path home) {
        return Stream.concat(
                        found.stream(),
                        Stream.of(home.resolve(STORE), RealPaths.of(Path.of("")).resolve(STORE)))
                .flatMap(HiddenPaths::above)
                .collect(Collectors.toSet());
    }

    /** A folder stands for its entries if all are hidden and there are more than {@code few}, such as many cases' fixtures. */
    private static SortedSet<Path> outermost(Set<Path> found, int few, Path home) {
        for (Path folder : around(found, home)) {
            List<Path> entries = entries(folder);
            if (entries.size() > few && found.containsAll(entries) && !home.startsWith(folder)) {
                found.add(folder);
            }
        }
        return found.stream()
                .filter(path -> above(path).noneMatch(found::contains))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** In a worktree or a submodule, {@code .git} is a file that says where the history is. */
    private static List<Path> repositoryElsewhere(Path checkout) throws Failure {
        Path link = checkout.resolve(".git");
        if (!Files.isRegularFile(link)) {
            return List.of();
        }
        Path own = pointedAt(link);
        Path shared = own.resolve("commondir");
        return Files.isRegularFile(shared) ? List.of(own, pointedAt(shared)) : List.of(own);
    }

    private static Path pointedAt(Path file) throws Failure {
        try {
            return RealPaths.of(file.resolveSibling(TextFiles.read(file, MAX_POINTER_SIZE)
                    .replaceFirst("^gitdir:", "")
                    .strip()));
        } catch (IllegalArgumentException e) {
            throw Failure.environment("the checkout's history cannot be found to hide it: " + e.getMessage());
        }
    }

    private static Stream<Path> above(Path path) {
        return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent);
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (IOException notThereOrPrivate) {
            return List.of(folder.resolve(STORE));
        }
    }
}
