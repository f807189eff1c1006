package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.runtime.Eval;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The argument that names an eval file, and the option {@code --set}. */
final class EvalArgument {
    static final String HELP = "The eval file. Default: eval.yaml";
    static final Path DEFAULT = Path.of("eval.yaml");

    @Parameters(paramLabel = "EVAL", arity = "0..1", description = HELP)
    @Nullable
    Path given;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a value of the eval file, as in target.model=x or judge.model=x. Repeatable.")
    List<String> overrides = new ArrayList<>();

    Path file() {
        return requireNonNullElse(given, DEFAULT);
    }

    /** Starts an eval from its file, with the overrides applied. */
    Eval.Builder read(Map<String, String> environment) {
        Eval.Builder eval = Eval.from(file()).variables(environment);
        overrides.forEach(eval::set);
        return eval;
    }
}
