package io.trialgate.cli;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Status;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List runs, newest first.")
final class ListCommand extends Subcommand {
    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many; 0 for all. Default: 20")
    int limit = 20;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        List<Run> runs =
                trialgate.runs().limit(limit <= 0 ? Long.MAX_VALUE : limit + 1L).toList();
        List<Run> shown = limit > 0 && runs.size() > limit ? runs.subList(0, limit) : runs;
        if (json) {
            shown.forEach(run -> terminal.json(summary(run)));
        } else if (shown.isEmpty()) {
            terminal.line("No runs yet.");
        } else {
            Table table = new Table("run", "eval", "decision", ">passed", "target", "");
            shown.forEach(run -> table.add(
                    run.id(),
                    run.manifest().eval(),
                    Words.of(run.decision()),
                    Words.number(count(run, true)) + "/" + Words.number(count(run, false)),
                    digest(run, "target").substring(0, 8),
                    remark(run)));
            table.lines().forEach(terminal::line);
        }
        if (shown.size() < runs.size()) {
            terminal.note("There are older runs; --limit 0 lists all.");
        }
        return Exit.DONE;
    }

    private static Value summary(Run run) {
        return Value.object()
                .put("run", run.id())
                .put("eval", run.manifest().eval())
                .put("started", run.started().toString())
                .put("decision", Words.of(run.decision()))
                .put("partial", run.outcome().partial())
                .put("finished", run.stopped().isEmpty())
                .put("passed", count(run, true))
                .put("trials", count(run, false))
                .put("digests", Value.from(run.manifest().digests()))
                .build();
    }

    private static long count(Run run, boolean passed) {
        return run.outcome().suites().stream()
                .map(SuiteResult::figures)
                .mapToLong(figures -> passed ? figures.count(Status.PASSED) : figures.trialCount())
                .sum();
    }

    private static String digest(Run run, String part) {
        return requireNonNull(run.manifest().digests().get(part));
    }

    private static String remark(Run run) {
        return run.stopped().isPresent() ? "unfinished" : run.outcome().partial() ? "partial" : "";
    }
}
