package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "List runs, newest first.")
final class ListCommand extends Subcommand {
    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "How many; 0 for all. Default: 20")
    int limit = 20;

    @Option(names = "--eval", paramLabel = "NAME", description = "Only the runs of this eval.")
    @Nullable
    String eval;

    @Option(names = "--decision", paramLabel = "DECISION", description = "Only pass, fail, inconclusive or ungated.")
    @Nullable
    Decision decision;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        History history = trialgate.history();
        List<History.Entry> runs = history.runs(eval, decision)
                .limit(limit <= 0 ? Long.MAX_VALUE : limit + 1L)
                .toList();
        List<History.Entry> shown = limit > 0 && runs.size() > limit ? runs.subList(0, limit) : runs;
        if (json) {
            shown.forEach(entry -> terminal.json(summary(entry)));
        } else if (shown.isEmpty()) {
            terminal.line(eval == null && decision == null ? "No runs yet." : "No run matches.");
        } else {
            RunTable table = new RunTable();
            shown.forEach(entry -> add(entry, table));
            table.lines().forEach(terminal::line);
        }
        if (shown.size() < runs.size()) {
            terminal.note("There are older runs; --limit 0 lists all.");
        }
        List<String> damage = new ArrayList<>(history.chainDamage().stream().toList());
        for (History.Entry entry : shown) {
            if (entry instanceof History.Damaged damaged) {
                damage.add(damaged.cause());
            }
        }
        terminal.flush();
        damage.forEach(terminal::error);
        return damage.isEmpty() ? Exit.DONE : Exit.REFUSED;
    }

    private static void add(History.Entry entry, RunTable table) {
        if (entry instanceof History.Listed listed) {
            Run run = listed.run();
            table.add(
                    run.id(),
                    run.manifest().eval(),
                    run.outcome(),
                    run.details(),
                    promotionState(listed)
                            .orElse(ResultPhrases.extent(run.stopped().isEmpty(), run.outcome())));
        } else if (entry instanceof History.Damaged damaged) {
            table.addDamaged(damaged.id());
        }
    }

    private static Optional<String> promotionState(History.Listed entry) {
        return entry.promotions().stream()
                .findFirst()
                .map(last -> entry.promoted() ? "promoted" : last.revocation().isPresent() ? "revoked" : "expired");
    }

    private static Value summary(History.Entry entry) {
        if (entry instanceof History.Damaged damaged) {
            return Value.object()
                    .put("run", damaged.id())
                    .put("damaged", damaged.cause())
                    .build();
        }
        History.Listed listed = (History.Listed) entry;
        Run run = listed.run();
        return run.details()
                .addTo(Value.object()
                        .put("run", run.id())
                        .put("eval", run.manifest().eval()))
                .put("started", run.started().toString())
                .put("decision", Words.of(run.decision()))
                .put("partial", run.outcome().partial())
                .put("early", run.outcome().isEarly())
                .put("finished", run.stopped().isEmpty())
                .put("promotion", promotionState(listed).orElse(null))
                .put("passed", RunTable.passed(run.outcome()))
                .put("trials", RunTable.trials(run.outcome()))
                .put("digests", Value.from(run.manifest().digests()))
                .build();
    }
}
