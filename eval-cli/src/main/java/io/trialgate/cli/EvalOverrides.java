package io.trialgate.cli;

import io.trialgate.runtime.Eval;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option {@code --set}, of each command that reads an eval file. */
final class EvalOverrides {
    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a value of the eval file, as in target.model=x or judge.model=x. Repeatable.")
    List<String> given = new ArrayList<>();

    /** Starts an eval from its file, as this command line has it. */
    Eval.Builder read(Path file, Map<String, String> environment) {
        Eval.Builder eval = Eval.from(file).variables(environment);
        given.forEach(eval::set);
        return eval;
    }
}
