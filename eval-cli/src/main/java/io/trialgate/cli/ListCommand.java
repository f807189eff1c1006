package io.trialgate.cli;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.results.SuiteResult;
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
            Table table = new Table("run", "eval", "decision", ">passed", "target", "");
            shown.forEach(entry -> table.add(cells(entry)));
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

    private static String[] cells(History.Entry entry) {
        if (entry instanceof History.Damaged damaged) {
            return new String[] {damaged.id(), "", "", "", "", "damaged"};
        }
        History.Listed listed = (History.Listed) entry;
        Run run = listed.run();
        return new String[] {
            run.id(),
            run.manifest().eval(),
            Words.of(run.decision()),
            Words.number(count(run, true)) + "/" + Words.number(count(run, false)),
            digest(run, "target").substring(0, 8),
            promotionState(listed).orElse(remark(run))
        };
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
        return Value.object()
                .put("run", run.id())
                .put("eval", run.manifest().eval())
                .put("started", run.started().toString())
                .put("decision", Words.of(run.decision()))
                .put("partial", run.outcome().partial())
                .put("finished", run.stopped().isEmpty())
                .put("promotion", promotionState(listed).orElse(null))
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
