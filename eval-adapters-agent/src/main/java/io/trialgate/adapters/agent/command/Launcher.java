package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A way to start a program: as it is, with files covered, or in a sandbox. Thread-safe. */
@FunctionalInterface
interface Launcher {
    /** Prepares a command line to start in {@code directory}. The attempt's {@code workdir} stays writable. */
    Launch launch(List<String> command, Path directory, Optional<Path> workdir) throws Failure;

    /** True if a program sees this folder only if it was launched with it. */
    default boolean mounts(Path workdir) {
        return false;
    }

    /** A launcher whose programs can also read these attachments. */
    default Launcher showing(AttachmentFiles files) throws Failure {
        return this;
    }

    static Launcher plain(Program program) {
        return (command, directory, workdir) -> program.launch(command, directory);
    }
}
