package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a program under bubblewrap, with the machine's network, no other process in sight, and the files of {@link Mounts}. */
final class Sandbox implements Launcher {
    // Root would keep the capabilities that can take a mount away again.
    private static final List<String> ISOLATION =
            List.of("--unshare-all", "--share-net", "--cap-drop", "ALL", "--new-session", "--die-with-parent");

    private final Bubblewrap bubblewrap;
    private final Mounts mounts;

    private Sandbox(Bubblewrap bubblewrap, Mounts mounts) {
        this.bubblewrap = bubblewrap;
        this.mounts = mounts;
    }

    /** Starts the sandbox once as a test, and throws {@link InvalidInputException} if this machine cannot make one. */
    static Sandbox around(Program program, HiddenFiles hidden) {
        try {
            Sandbox sandbox = new Sandbox(
                    Bubblewrap.find(program),
                    Mounts.of(program, HiddenPaths.withHistories(hidden.paths(), program.folder())));
            sandbox.bubblewrap.verify(sandbox);
            return sandbox;
        } catch (Failure e) {
            throw new InvalidInputException((hidden.holdout() ? "a holdout suite" : "the target")
                    + " asks for a sandbox, but " + e.getMessage()
                    + ". To run the program where it can read the answers, set the target's sandbox to false");
        }
    }

    @Override
    public Launch launch(List<String> command, Path directory, Optional<Path> workdir) {
        return bubblewrap.launch(
                Stream.concat(ISOLATION.stream(), mounts.arguments(workdir).stream())
                        .toList(),
                command,
                directory);
    }
}
