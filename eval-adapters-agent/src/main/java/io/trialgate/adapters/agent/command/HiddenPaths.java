package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.TextFiles;
import java.io.IOException;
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

/** Finds what a sandbox hides: the run's answer files, and the version histories and stores around them, which hold copies. */
final class HiddenPaths {
    private static final List<String> HISTORIES = List.of(".git", ".hg", ".jj", ".svn");
    private static final String STORE = ".trialgate";
    private static final int LARGEST_POINTER = 8192;

    private HiddenPaths() {}

    /** Paths with no link in them, none of which lies within another. */
    static SortedSet<Path> of(HiddenFiles hidden, Path evalFolder) throws Failure {
        Path home = real(evalFolder);
        Set<Path> found = hidden.paths().stream().map(HiddenPaths::real).collect(Collectors.toCollection(HashSet::new));
        Set<Path> around = Stream.concat(
                        found.stream(),
                        Stream.of(home.resolve(STORE), real(Path.of("")).resolve(STORE)))
                .flatMap(HiddenPaths::above)
                .collect(Collectors.toSet());
        for (Path folder : around) {
            List<Path> entries = entries(folder);
            // One mount then does for the fixtures of any number of cases.
            if (entries.size() > 1 && found.containsAll(entries) && !home.startsWith(folder)) {
                found.add(folder);
            }
            Stream.concat(
                            HISTORIES.stream().map(folder::resolve),
                            entries.stream()
                                    .filter(entry -> entry.toFile().getName().startsWith(STORE)))
                    .filter(Files::exists)
                    .forEach(entry -> found.add(real(entry)));
            found.addAll(repositoryElsewhere(folder));
        }
        return found.stream()
                .filter(path -> above(path).noneMatch(found::contains))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Follows every link, also on the way to a path that does not exist yet. */
    static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException notThere) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : real(parent).resolve(absolute.getFileName()).normalize();
        }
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
            return real(file.resolveSibling(TextFiles.read(file, LARGEST_POINTER)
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
