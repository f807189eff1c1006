package io.trialgate.cli;

import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;

@Command(description = "Print the JSON Schema of the eval file, for editors.")
final class SchemaCommand extends Subcommand {
    static final String FILE = "trialgate.schema.json";

    @Override
    boolean needsStore() {
        return false;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Bundled.text(FILE).lines().forEach(terminal::line);
        return Exit.DONE;
    }
}
