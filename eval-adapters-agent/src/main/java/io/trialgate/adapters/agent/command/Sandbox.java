package io.trialgate.adapters.agent.command;

import io.trialgate.adapters.agent.network.Host;
import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts a program under bubblewrap, with the network that it is started in, no other process in sight, and the files of {@link Mounts}. */
final class Sandbox implements Launcher {
    // Root would keep the capabilities that can take a mount away again.
    private static final List<String> ISOLATION =
            List.of("--unshare-all", "--share-net", "--cap-drop", "ALL", "--new-session", "--die-with-parent");

    private final Bubblewrap bubblewrap;
    private final Mounts mounts;
    private final Optional<Path> attachments;

    private Sandbox(Bubblewrap bubblewrap, Mounts mounts, Optional<Path> attachments) {
        this.attachments = attachments;
        this.bubblewrap = bubblewrap;
        this.mounts = mounts;
    }

    /** Starts the sandbox once as a test, and throws {@link InvalidInputException} if this machine cannot make one. */
    static Launcher around(Program program, HiddenFiles hidden, Optional<List<Host>> hosts) {
        try {
            Bubblewrap bubblewrap = Bubblewrap.find(program);
            Sandbox sandbox = new Sandbox(
                    bubblewrap,
                    Mounts.of(program, HiddenPaths.withHistories(hidden.paths(), program.folder())),
                    Optional.empty());
            Launcher launcher = hosts.isPresent() ? new NetworkSandbox(bubblewrap, sandbox, hosts.get()) : sandbox;
            bubblewrap.verify(launcher);
            return launcher;
        } catch (Failure e) {
            throw new InvalidInputException((hidden.holdout() ? "a holdout suite" : "the target")
                    + " asks for a sandbox, but " + e.getMessage()
                    + ". To run the program where it can read the answers"
                    + (hosts.isPresent() ? " and reach any host" : "") + ", set the target's sandbox to false");
        }
    }

    @Override
    public Launch launch(List<String> command, Path directory, Optional<Path> workdir) {
        return bubblewrap.launch(options(workdir), command, directory);
    }

    @Override
    public boolean mounts(Path workdir) {
        return true;
    }

    @Override
    public Sandbox showing(AttachmentFiles files) throws Failure {
        return new Sandbox(bubblewrap, mounts, Optional.of(files.folder()));
    }

    List<String> options(Optional<Path> workdir) {
        return Stream.concat(ISOLATION.stream(), mounts.arguments(workdir, attachments).stream())
                .toList();
    }
}
