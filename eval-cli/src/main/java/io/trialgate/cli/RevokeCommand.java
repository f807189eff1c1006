package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Withdraw a run's promotion. The record of both stays.")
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
        List<String> otherRuns = left.stream()
                .filter(each -> each.digest("target").equals(revoked.digest("target")))
                .map(Promotion::run)
                .distinct()
                .toList();
        if (json) {
            terminal.json(revoked.toValue().toBuilder()
                    .put("still_promoted_by", Value.from(otherRuns))
                    .build());
        } else if (!otherRuns.isEmpty()) {
            terminal.line("Revoked the promotion of run " + revoked.run() + ".");
            terminal.line("The same target is still promoted by " + Words.count(otherRuns.size(), "other run")
                    + ", so verify still says yes. To withdraw it:");
            otherRuns.forEach(run -> terminal.line("  " + command("revoke", run)));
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
