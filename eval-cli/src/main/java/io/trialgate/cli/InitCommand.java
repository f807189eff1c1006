package io.trialgate.cli;

import com.google.common.collect.ImmutableList;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write an eval.yaml to start from. By default it passes with no key and no network.")
final class InitCommand extends Subcommand {
    enum Start {
        MODEL("export OPENAI_API_KEY, or name another model in the file"),
        SERVICE("put your service's address, request and reply in the file"),
        PROGRAM("", "app.py"),
        RECORDED("");

        /** What must be done before the eval can run; empty if nothing. */
        private final String preparation;

        private final ImmutableList<String> otherFiles;

        Start(String preparation, String... otherFiles) {
            this.preparation = preparation;
            this.otherFiles = ImmutableList.copyOf(otherFiles);
        }
    }

    @Option(
            names = "--target",
            paramLabel = "KIND",
            description = "What you test: model, service, program, or recorded (outputs that you have; the default).")
    Start start = Start.RECORDED;

    @Parameters(paramLabel = "FOLDER", arity = "0..1", description = "Where to write it. Default: here.")
    Path folder = Path.of("");

    @Override
    boolean needsStore() {
        return false;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Path file = folder.resolve("eval.yaml");
        if (Files.exists(file)) {
            throw new InvalidInputException(file + " is already there, and was left as it is");
        }
        Path schema = folder.resolve(SchemaCommand.FILE);
        copyIfAbsent(SchemaCommand.FILE, schema);
        start.otherFiles.forEach(name -> copyIfAbsent("starters/" + name, folder.resolve(name)));
        Bundled.copy("starters/" + Words.of(start) + ".yaml", file);
        if (json) {
            terminal.json(Value.object()
                    .put("file", file.toString())
                    .put("schema", schema.toString())
                    .build());
        } else {
            terminal.line("Wrote " + file + "; editors check it against " + schema);
            if (start == Start.RECORDED) {
                terminal.line("To test a model, a service or a program instead, use init with --target.");
            }
            terminal.line("Next: " + (start.preparation.isEmpty() ? "" : start.preparation + "; then ")
                    + command("run", file.toString()));
        }
        return Exit.DONE;
    }

    private static void copyIfAbsent(String name, Path file) {
        if (!Files.exists(file)) {
            Bundled.copy(name, file);
        }
    }
}
