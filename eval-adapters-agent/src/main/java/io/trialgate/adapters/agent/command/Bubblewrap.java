package io.trialgate.adapters.agent.command;

import io.trialgate.ports.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The bubblewrap on a program's PATH. */
record Bubblewrap(Program program, Path executable) {
    static final String NAME = "bwrap";

    private static final Duration TIME_TO_TRY = Duration.ofSeconds(30);

    static Bubblewrap find(Program program) throws Failure {
        return new Bubblewrap(
                program,
                program.find(NAME)
                        .orElseThrow(() -> Failure.environment("there is no bwrap on the PATH; install bubblewrap,"
                                + " which needs Linux (apt install bubblewrap)")));
    }

    Launch launch(List<String> options, List<String> command, Path directory) {
        return program.launch(command(options, command), directory);
    }

    List<String> command(List<String> options, List<String> command) {
        List<String> arguments = new ArrayList<>(List.of(executable.toString()));
        arguments.addAll(options);
        arguments.add("--");
        arguments.addAll(command);
        return arguments;
    }

    /** Starts bubblewrap once, and throws unless it works on this machine and the program is in sight. */
    void verify(Launcher launcher) throws Failure {
        String file = program.command().get(0);
        Launch check = launcher.launch(
                List.of("/bin/sh", "-c", "test -f \"$0\" -a -x \"$0\" || exit 2", file),
                program.folder(),
                Optional.empty());
        try {
            ProgramResult result = ProgramRun.run(check.withLimit(TIME_TO_TRY), "");
            if (result.code() == 2) {
                throw Failure.environment(file + " cannot be seen from inside it; keep the program apart from the"
                        + " cases, the fixtures and the graders' files");
            } else if (result.code() != 0) {
                throw Failure.environment("bubblewrap does not work here (" + result.errors() + "); allow user"
                        + " namespaces, which a container's seccomp profile or Ubuntu's AppArmor may forbid");
            }
        } catch (InterruptedException runIsStopping) {
            Thread.currentThread().interrupt();
        }
    }
}
