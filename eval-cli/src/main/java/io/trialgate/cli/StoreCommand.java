package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Copied;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Copy a store's whole history to another, such as a folder's to PostgreSQL.")
final class StoreCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "copy.")
    String action = "";

    @Parameters(index = "1", paramLabel = "FROM", description = "A folder or a URI. It is not changed.")
    String from = "";

    @Parameters(index = "2", paramLabel = "TO", description = "A store that is empty, or an earlier copy.")
    String to = "";

    @Override
    String location() {
        if (!action.equals("copy") || store != null || from.isEmpty() || to.isEmpty()) {
            throw new InvalidInputException("expected 'trialgate store copy FROM TO', with no --store");
        }
        return from;
    }

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Copied copied = trialgate.copyTo(to);
        if (json) {
            terminal.json(copied.toValue());
        } else {
            terminal.line(
                    copied.files() == 0
                            ? "Nothing to copy: " + to + " has it all"
                            : "Copied " + Words.count(copied.files(), "file") + " to " + to);
            AuditCommand.printVerdict(terminal, copied.audit());
            terminal.line("Next: " + command("list", "--store", to));
        }
        return copied.audit().isIntact() ? Exit.DONE : Exit.NO;
    }
}
