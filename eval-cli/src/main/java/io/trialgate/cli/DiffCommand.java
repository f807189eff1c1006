package io.trialgate.cli;

import io.trialgate.runtime.Diff;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show what differs between two runs: settings, cases and verdicts.")
final class DiffCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "BEFORE",
            description = "A run's id, the start or end of one, 'promoted', 'latest' or 'branch:NAME'.")
    String before = "";

    @Parameters(index = "1", paramLabel = "AFTER", arity = "0..1", description = RunArgument.HELP)
    String after = "latest";

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "List at most this many of each kind; 0 for all. Default: 20")
    int limit = Diff.USUAL_LIMIT;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        int most = limit == 0 ? Integer.MAX_VALUE : limit;
        Run second = trialgate.find(after);
        Run first =
                trialgate.find(before, namesBranch(before) ? second.manifest().eval() : null);
        Diff diff = trialgate.diff(first, second, most);
        if (json) {
            terminal.json(diff.toValue());
        } else {
            new DiffText(terminal, most).print(first, second, diff);
        }
        return Exit.DONE;
    }
}
