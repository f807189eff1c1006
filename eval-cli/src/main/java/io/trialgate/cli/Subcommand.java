package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.gate.EvalSteps;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What all commands share. */
@Command(sortOptions = false)
abstract class Subcommand {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Option(
            names = "--store",
            paramLabel = "STORE",
            description = "Where runs are kept. Default: $TRIALGATE_STORE, else .trialgate")
    @Nullable
    String store;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "A folder of vendors' jars. Repeatable. Default: $TRIALGATE_PLUGINS")
    List<Path> plugins = new ArrayList<>();

    Map<String, String> environment = Map.of();

    final int execute(Terminal terminal, Map<String, String> environment) {
        this.environment = environment;

        // Providers are looked up with the thread's class loader, as are the services of a vendor's own libraries.
        Thread thread = Thread.currentThread();
        ClassLoader builtIn = thread.getContextClassLoader();
        thread.setContextClassLoader(PluginJars.load(pluginFolders(), builtIn));
        try (Trialgate trialgate =
                (needsStore() ? Trialgate.builder().store(location()) : Trialgate.builder()).build()) {
            return run(trialgate, terminal);
        } finally {
            thread.setContextClassLoader(builtIn);
        }
    }

    /** False for a command that must work while the store is out of reach. */
    boolean needsStore() {
        return true;
    }

    /** The store to open. */
    String location() {
        String configured = environment.getOrDefault("TRIALGATE_STORE", "");
        return requireNonNullElse(store, configured.isEmpty() ? ".trialgate" : configured);
    }

    private List<Path> pluginFolders() {
        String configured = environment.getOrDefault("TRIALGATE_PLUGINS", "");
        if (!plugins.isEmpty() || configured.isEmpty()) {
            return plugins;
        }
        return Stream.of(configured.split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .toList();
    }

    /** True if an argument that may be a run or a file is a file. */
    static boolean namesFile(String word) {
        return !namesBranch(word)
                && (word.contains(".") || word.contains("/") || (!word.equals("latest") && new File(word).isFile()));
    }

    static boolean namesBranch(String word) {
        return word.startsWith("branch:");
    }

    /** Returns the exit code. */
    abstract int run(Trialgate trialgate, Terminal terminal);

    /** The next steps that need the eval of this run, whose file may not be known. */
    final EvalSteps steps(Run run, String evalFile) {
        return EvalSteps.of(run.manifest(), run.context(), evalFile, this::command);
    }

    /** A command to type next, for the same store and plug-ins. */
    final String command(String... words) {
        List<String> all = new ArrayList<>(List.of(words));
        if (store != null) {
            all.addAll(List.of("--store", store));
        }
        plugins.forEach(folder -> all.addAll(List.of("--plugins", folder.toString())));
        return NextStep.spell(all.toArray(String[]::new));
    }
}
