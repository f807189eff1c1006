package io.trialgate.cli;

import io.trialgate.domain.Exposure;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List each time that a holdout was run or shown, newest first.")
final class ExposuresCommand extends Subcommand {
    @Option(names = "--eval", paramLabel = "NAME", description = "Only the holdouts of this eval.")
    @Nullable
    String eval;

    @Option(names = "--suite", paramLabel = "NAME", description = "Only this holdout.")
    @Nullable
    String suite;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        List<Exposure> exposures = trialgate.exposures().stream()
                .filter(each -> (eval == null || each.eval().equals(eval))
                        && (suite == null || each.suite().equals(suite)))
                .toList();
        if (json) {
            exposures.forEach(each -> terminal.json(each.toValue()));
        } else if (exposures.isEmpty()) {
            terminal.line(eval == null && suite == null ? "No holdout has been run or shown." : "No exposure matches.");
        } else {
            Table table = new Table("when", "eval", "holdout", ">exposure", "how", "by", "run");
            exposures.forEach(each -> table.add(
                    Times.format(each.at()),
                    each.eval(),
                    each.suite(),
                    Words.number(each.number()),
                    Words.of(each.kind()),
                    each.by(),
                    each.run()));
            table.lines().forEach(terminal::line);
        }
        return Exit.DONE;
    }
}
