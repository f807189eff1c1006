package io.trialgate.cli;

import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Withdraw the promotions of a run's build. The record of both stays.")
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
        String head = revoked.revocation().orElseThrow().head();
        if (json) {
            terminal.json(revoked.toValue().toBuilder().put("head", head).build());
        } else {
            terminal.line("Revoked the build of run " + revoked.run() + ". Only an override can promote it again.");
            terminal.line(trialgate.releases().inForce().stream()
                    .filter(each -> each.eval().equals(revoked.eval()))
                    .findFirst()
                    .map(last -> "The last promotion of " + revoked.eval() + " that holds is run " + last.run() + ".")
                    .orElse("No target of " + revoked.eval() + " is promoted now."));
            terminal.line("Head: " + head);
        }
        return Exit.DONE;
    }
}
