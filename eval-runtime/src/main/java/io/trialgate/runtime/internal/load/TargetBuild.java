package io.trialgate.runtime.internal.load;

import com.google.common.collect.Sets;
import io.trialgate.ports.Target;
import io.trialgate.ports.TargetParts;
import io.trialgate.support.io.RealPaths;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files and variables that a live target is made of, as they are at the moment of asking. Thread-safe. */
public final class TargetBuild {
    private final LoadedTarget target;
    private final TestFiles tests;
    private final Path folder;

    TargetBuild(LoadedTarget target, TestFiles tests, Path folder) {
        this.target = target;
        this.tests = tests;
        this.folder = folder;
    }

    public BuildSnapshot snapshot() {
        return new BuildSnapshot(target.files(), parts());
    }

    /** The paths of graders that hold a part of the target too, and so cannot be hidden from it. */
    public Set<Path> sharedWithGraders() {
        if (tests.graders().isEmpty()) {
            return Set.of();
        }
        Set<Path> own = Stream.of(
                        Set.of(folder), target.files(), parts().files().values())
                .flatMap(paths -> paths.stream().map(RealPaths::of))
                .collect(Collectors.toSet());
        return tests.graders().stream()
                .filter(path -> own.stream().anyMatch(part -> part.startsWith(path)))
                .collect(Collectors.toSet());
    }

    public TargetParts parts() {
        Target callable = target.callable();
        if (callable == null) {
            return TargetParts.NONE;
        }
        TargetParts found = callable.parts(Sets.union(tests.data(), tests.graders()));
        Map<String, Path> files = found.files().entrySet().stream()
                .filter(file -> !tests.data().contains(RealPaths.of(file.getValue())))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new TargetParts(files, found.variables(), found.holdsCode(), found.notes());
    }
}
