package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Write an eval.yaml to start from. It passes with no key and no network.")
final class InitCommand extends Subcommand {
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
        if (!Files.exists(schema)) {
            Bundled.copy(SchemaCommand.FILE, schema);
        }
        Bundled.copy("starter.yaml", file);
        if (json) {
            terminal.json(Value.object()
                    .put("file", file.toString())
                    .put("schema", schema.toString())
                    .build());
        } else {
            terminal.line("Wrote " + file + "; editors check it against " + schema);
            terminal.line("Next: " + command("run", file.toString()));
        }
        return Exit.DONE;
    }
}
