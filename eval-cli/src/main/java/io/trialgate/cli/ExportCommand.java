package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a run as a baseline to commit: ids, digests and scores, and no text. Or write its cases.")
final class ExportCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: baseline.json")
    @Nullable
    Path output;

    @ArgGroup(exclusive = false)
    @Nullable
    CaseExport cases;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Run run = runArgument.find(trialgate);
        if (cases != null) {
            if (output != null) {
                throw new InvalidInputException("-o names a baseline and --cases a folder of cases; give one of them");
            }
            cases.write(run, terminal, json);
            return Exit.DONE;
        }
        Path file = output == null ? Path.of("baseline.json") : output;
        OutputFile.write(file, run::export);
        if (run.outcome().partial()
                || run.outcome().suites().stream()
                        .anyMatch(suite -> suite.unresolved().count() > 0)) {
            terminal.warning(
                    "this run left out suites or has unresolved trials, so comparisons with it may be inconclusive");
        }
        if (json) {
            terminal.json(Value.object()
                    .put("run", run.id())
                    .put("file", file.toString())
                    .build());
        } else {
            terminal.line("Wrote " + file + " from run " + run.id());
            terminal.line("Next: " + steps(run, "EVAL").runWithBaseline(file.toString()));
        }
        return Exit.DONE;
    }
}
