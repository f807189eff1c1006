package io.trialgate.adapters.agent.command;

import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Options;
import io.trialgate.ports.TextFiles;
import io.trialgate.support.io.ListedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A program that serves an environment over its standard input and output, and the files that identify it. Thread-safe. */
public final class ServerProgram {
    private final Program program;
    private final List<Path> parts = new ArrayList<>();
    private final Value code;

    /** Reads {@code command}, {@code env} and {@code files}, and describes the code and the settings by their digests. */
    public ServerProgram(Options options) {
        program = Program.read(options);
        Set<Path> hiddenFromTarget = options.loading().answerFiles();
        for (String name : ListedFiles.read(options)) {
            if (program.beside(name).exists()) {
                parts.add(program.beside(name).toPath());
                hiddenFromTarget.add(program.beside(name).toPath());
            }
        }
        try {
            for (Path file : ProgramParts.namedCode(program)) {
                parts.add(file);
                if (program.written().stream().anyMatch(argument -> names(argument, file))) {
                    hiddenFromTarget.add(file);
                }
            }
            code = hashParts();
        } catch (IOException e) {
            throw options.refuse("command", "command: cannot read the server's code: " + TextFiles.cause(e));
        }
        options.describe("code", Value.of(Sha256.of(code)));
        options.describe("variables", Value.of(Sha256.of(Value.from(program.settings()))));
    }

    /** True if an argument holds {@code $variable}. */
    public boolean mentions(String variable) {
        return program.written().stream().anyMatch(argument -> argument.contains("$" + variable));
    }

    /**
     * Starts it in the eval's folder with more variables, each of which also replaces {@code $NAME} in its arguments.
     *
     * @throws Failure the environment's, if it does not start or its code is no longer what was described
     */
    public ServerProcess start(Map<String, String> variables) throws Failure, InterruptedException {
        List<String> command = new ArrayList<>(program.command());
        variables.forEach((name, value) -> command.replaceAll(argument -> argument.replace("$" + name, value)));
        Launch launch = program.launch(command, program.folder());
        launch.builder().environment().putAll(variables);
        try {
            if (!hashParts().equals(code)) {
                throw Failure.environment(
                                "the server's code or 'files' changed after the eval was loaded; start a new run")
                        .withoutRetry();
            }
            return new ServerProcess(launch);
        } catch (IOException e) {
            throw Failure.environment("the server could not be started: " + TextFiles.cause(e))
                    .withoutRetry();
        }
    }

    private boolean names(String argument, Path file) {
        return program.beside(argument).isFile()
                && program.beside(argument).toPath().normalize().equals(file.normalize());
    }

    private Value hashParts() throws IOException {
        List<String> digests = new ArrayList<>();
        for (Path part : parts) {
            digests.add(ListedFiles.digest(part, (file, hash) -> {}));
        }
        return Value.from(digests);
    }
}
