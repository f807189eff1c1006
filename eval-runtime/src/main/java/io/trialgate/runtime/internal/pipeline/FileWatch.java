package io.trialgate.runtime.internal.pipeline;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.BuildSnapshot;
import io.trialgate.runtime.internal.load.TargetBuild;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Reports when a target's files are no longer those that its run began with. Thread-safe. */
final class FileWatch {
    private static final int NAMES_SHOWN = 3;

    private final TargetBuild build;
    private final BuildSnapshot began;
    private final Consumer<String> onChange;

    /** {@code described} is the target's part of the run's manifest. */
    FileWatch(TargetBuild build, Value described, Consumer<String> onChange) {
        this.build = build;
        this.onChange = onChange;
        began = build.snapshot();
        if (!began.matches(described)) {
            onChange.accept("its files changed before the first trial");
        }
    }

    boolean hasFiles() {
        return began.hasFiles();
    }

    /** For use while trials run, when a program may have files of its own that it removes again. */
    void checkForEdits() {
        report(began.edited());
    }

    /** Also finds files that were added or removed. */
    void checkAll() {
        report(began.differences(build.snapshot()));
    }

    private void report(List<Path> changed) {
        if (!changed.isEmpty()) {
            Path here = Path.of("").toAbsolutePath();
            onChange.accept(changed.stream()
                            .limit(NAMES_SHOWN)
                            .map(file -> (file.startsWith(here) ? here.relativize(file) : file).toString())
                            .collect(joining(", "))
                    + (changed.size() > NAMES_SHOWN ? " and " + (changed.size() - NAMES_SHOWN) + " more" : "")
                    + " did not stay the same");
        }
    }
}
