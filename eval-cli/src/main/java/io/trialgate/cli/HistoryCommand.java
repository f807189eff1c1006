package io.trialgate.cli;

import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Timeline;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Plot an eval's metrics over its runs, as an HTML page.")
final class HistoryCommand extends Subcommand {
    private static final int MAX_PRINTED = 10;

    @Parameters(
            paramLabel = "EVAL",
            arity = "0..1",
            description = "An eval's name or file. Default: that of the latest run.")
    @Nullable
    String eval;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: history.html")
    Path file = Path.of("history.html");

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many of the newest runs; 0 for all. Default: 100")
    int limit = 100;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        History history = trialgate.history();
        Timeline timeline = history.timeline(name(history), limit <= 0 ? Long.MAX_VALUE : limit);
        OutputFile.write(file, out -> history.write(timeline, out));
        timeline.omissions().forEach(terminal::warning);
        List<Timeline.Entry> newestFirst = new ArrayList<>(timeline.runs());
        Collections.reverse(newestFirst);
        if (json) {
            terminal.json(Value.object()
                    .put("eval", timeline.eval())
                    .put("runs", timeline.runs().size())
                    .put("file", file.toString())
                    .put(
                            "entries",
                            Value.list(newestFirst.stream()
                                    .map(HistoryCommand::summary)
                                    .toList()))
                    .build());
        } else if (!file.startsWith("/dev")) {
            RunTable table = new RunTable();
            newestFirst.stream()
                    .limit(MAX_PRINTED)
                    .forEach(run -> table.add(
                            run.id(),
                            "",
                            run.outcome(),
                            run.details(),
                            run.release().map(Words::of).orElse(ResultPhrases.extent(run.finished(), run.outcome()))));
            table.lines().forEach(terminal::line);
            terminal.line("");
            terminal.line(
                    "Wrote " + file + " from " + Words.count(timeline.runs().size(), "run") + " of " + timeline.eval());
        }
        return Exit.DONE;
    }

    private static Value summary(Timeline.Entry run) {
        return run.details()
                .addTo(Value.object().put("run", run.id()))
                .put("started", run.started().toString())
                .put("decision", Words.of(run.outcome().decision()))
                .put("early", run.outcome().isEarly())
                .put("promotion", run.release().map(Words::of).orElse(null))
                .build();
    }

    private String name(History history) {
        if (eval != null) {
            return new File(eval).isFile() ? Eval.from(Path.of(eval)).name() : eval;
        }
        return history.runs(null, null)
                .filter(History.Listed.class::isInstance)
                .map(entry -> ((History.Listed) entry).run().manifest().eval())
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInputException("the store has no readable run; 'trialgate list' shows what it has"));
    }
}
