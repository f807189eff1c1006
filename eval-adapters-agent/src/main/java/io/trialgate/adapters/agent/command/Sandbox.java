package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import io.trialgate.ports.HiddenFiles;
import io.trialgate.ports.InvalidInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a program under bubblewrap, with the machine's network, no other process in sight, and the files of {@link Mounts}. */
final class Sandbox {
    private static final String BWRAP = "bwrap";
    // Root would keep the capabilities that can take a mount away again.
    private static final List<String> ISOLATION =
            List.of("--unshare-all", "--share-net", "--cap-drop", "ALL", "--new-session", "--die-with-parent");
    private static final Duration TIME_TO_TRY = Duration.ofSeconds(30);

    private final Program program;
    private final Path bwrap;
    private final Mounts mounts;

    private Sandbox(Program program, Path bwrap, Mounts mounts) {
        this.program = program;
        this.bwrap = bwrap;
        this.mounts = mounts;
    }

    /** Starts the sandbox once as a test, and throws {@link InvalidInputException} if this machine cannot make one. */
    static Sandbox around(Program program, HiddenFiles hidden) {
        try {
            Path bwrap = program.find(BWRAP)
                    .orElseThrow(() -> Failure.environment("there is no bwrap on the PATH; install bubblewrap, which"
                            + " needs Linux (apt install bubblewrap)"));
            Sandbox sandbox = new Sandbox(program, bwrap, Mounts.of(program, HiddenPaths.of(hidden, program.folder())));
            sandbox.verify();
            return sandbox;
        } catch (Failure e) {
            throw new InvalidInputException((hidden.holdout() ? "a holdout suite" : "the target")
                    + " asks for a sandbox, but " + e.getMessage()
                    + ". To run the program where it can read the answers, set the target's sandbox to false");
        }
    }

    /** @throws Failure the environment's, if bubblewrap itself failed */
    ProgramResult run(List<String> command, Optional<Path> workdir, String input) throws Failure, InterruptedException {
        ProgramResult result = ProgramRun.run(launch(command, workdir), input);
        if (result.isFailureOf(BWRAP)) {
            throw Failure.environment("the sandbox did not start: " + result.errors());
        }
        return result;
    }

    private void verify() throws Failure {
        String file = program.command().get(0);
        Launch check =
                launch(List.of("/bin/sh", "-c", "test -f \"$0\" -a -x \"$0\" || exit 2", file), Optional.empty());
        try {
            ProgramResult result = ProgramRun.run(check.withMergedOutput(TIME_TO_TRY), "");
            if (result.code() == 2) {
                throw Failure.environment(file + " cannot be seen from inside it; keep the program apart from the"
                        + " cases, the fixtures and the graders' files");
            } else if (result.code() != 0) {
                throw Failure.environment("bubblewrap cannot make one here (" + result.errors() + "); allow user"
                        + " namespaces, which a container's seccomp profile or Ubuntu's AppArmor may forbid");
            }
        } catch (InterruptedException runIsStopping) {
            Thread.currentThread().interrupt();
        }
    }

    private Launch launch(List<String> command, Optional<Path> workdir) {
        List<String> arguments = new ArrayList<>(List.of(bwrap.toString()));
        arguments.addAll(ISOLATION);
        arguments.addAll(mounts.arguments(workdir));
        arguments.add("--");
        arguments.addAll(command);
        return program.launch(arguments, program.folder());
    }
}
