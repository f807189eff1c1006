package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Record that a run failed because its eval was wrong, and not its build.")
final class DismissCommand extends Subcommand {
    @Parameters(paramLabel = "RUN", description = "A run's id, the start or end of one, or 'latest'.")
    String reference = "";

    @Option(
            names = "--by",
            paramLabel = "NAME",
            required = true,
            description = "Who says so. Recorded, not authenticated.")
    String by = "";

    @Option(names = "--reason", paramLabel = "TEXT", required = true, description = "What was wrong with the eval.")
    String reason = "";

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        String run = trialgate.idOf(reference, null);
        String head = trialgate.releases().dismiss(run, by, reason);
        if (json) {
            terminal.json(Value.object()
                    .put("run", run)
                    .put("dismissed", true)
                    .put("head", head)
                    .build());
        } else {
            terminal.line("Dismissed run " + run + ". It no longer counts against its build,");
            terminal.line("except where the run to be promoted has the same cases, graders, rules and limits.");
            terminal.line("Head: " + head);
        }
        return Exit.DONE;
    }
}
