package io.trialgate.cli;

import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Withdraw a run's promotion. The record of both stays.", sortOptions = false)
final class RevokeCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run's id, the start or end of one, 'latest' or 'promoted'.")
    String reference = "";

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why.")
    String reason = "";

    @Option(
            names = {"--by", "--approver"},
            paramLabel = "NAME",
            description = "Who withdraws it. Default: your user name.")
    String by = System.getProperty("user.name");

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Promotion revoked = trialgate
                .releases()
                .revoke(trialgate.idOf(reference, null), by, reason)
                .get(0);
        List<Promotion> left = trialgate.releases().inForce().stream()
                .filter(each -> each.eval().equals(revoked.eval()))
                .toList();
        if (json) {
            terminal.json(revoked.toValue());
        } else {
            terminal.line("Revoked the promotion of run " + revoked.run() + ".");
            terminal.line(
                    left.isEmpty()
                            ? "No target of " + revoked.eval() + " is promoted now."
                            : "The last promotion of " + revoked.eval() + " that holds is run "
                                    + left.get(0).run() + ".");
        }
        return Exit.DONE;
    }
}
