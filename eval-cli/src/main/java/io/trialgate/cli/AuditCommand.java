package io.trialgate.cli;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Audit;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Releases;
import io.trialgate.runtime.Trialgate;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Check that the store's record is intact, and print its head.")
final class AuditCommand extends Subcommand {
    private static final int MAX_SHOWN = 20;

    @Parameters(
            paramLabel = "RUN",
            arity = "0..1",
            description = "Also show the lineage of this run's promotions; 'promoted' for the last.")
    @Nullable
    String reference;

    @Option(
            names = "--head",
            paramLabel = "DIGEST",
            description = "A head that was kept elsewhere, which the chain must once have had.")
    @Nullable
    String head;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Releases releases = trialgate.releases();
        Audit audit = head == null ? releases.audit() : releases.audit(head);
        List<Promotion> promotions = reference == null || !audit.isIntact()
                ? List.of()
                : promotions(releases, trialgate.idOf(reference, null));
        if (json) {
            terminal.json(Value.object()
                    .put("intact", audit.isIntact())
                    .put("head", audit.head().isEmpty() ? Value.NULL : Value.of(audit.head()))
                    .put("runs", audit.runs())
                    .put("problems", Value.from(audit.problems()))
                    .put("entries", Value.list(audit.entries()))
                    .put(
                            "lineage",
                            reference == null
                                    ? Value.MISSING
                                    : Value.list(promotions.stream()
                                            .map(each -> lineage(releases, each))
                                            .toList()))
                    .build());
        } else {
            if (reference == null) {
                printChain(terminal, audit);
            }
            promotions.forEach(each -> printLineage(terminal, releases, each));
            printVerdict(terminal, audit);
        }
        return audit.isIntact() ? Exit.DONE : Exit.NO;
    }

    private static List<Promotion> promotions(Releases releases, String run) {
        List<Promotion> found = releases.promotions().stream()
                .filter(each -> each.run().equals(run))
                .toList();
        if (found.isEmpty()) {
            throw new InvalidInputException("run " + run + " was never promoted");
        }
        return found;
    }

    private static Value lineage(Releases releases, Promotion promotion) {
        List<Value> others = releases.lineage(promotion).stream()
                .map(run -> Value.object()
                        .put("run", run.id())
                        .put("decision", decision(run))
                        .put("gate", run.gate())
                        .put("critical_failures", run.criticalFailures())
                        .build())
                .toList();
        return promotion.toValue().toBuilder()
                .put("other_runs", Value.list(others))
                .build();
    }

    private static void printLineage(Terminal terminal, Releases releases, Promotion promotion) {
        PromotionText.print(terminal, promotion);
        PromotionText.field(
                terminal,
                "other runs",
                releases.lineage(promotion).stream()
                        .map(run -> run.id() + "  " + decision(run)
                                + (run.criticalFailures() > 0
                                        ? ", " + Words.count(run.criticalFailures(), "critical failure")
                                        : "")
                                + (run.gate().equals(promotion.digest("gate")) ? "" : ", under other rules"))
                        .toList());
        terminal.line("");
    }

    private static String decision(KnownRun run) {
        return run.decision() == null ? "unreadable" : Words.of(run.decision());
    }

    /** Prints the last entries, but no reviews or failed runs, which would crowd out the rest. */
    private static void printChain(Terminal terminal, Audit audit) {
        List<Value> entries = audit.entries().stream()
                .filter(entry ->
                        !Set.of("review", "failure").contains(entry.get("kind").text()))
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        Table table = new Table(">entry", "at", "what", "eval", "run", "by");
        for (Value entry : entries.subList(Math.max(0, entries.size() - MAX_SHOWN), entries.size())) {
            table.add(
                    entry.get("number").text(),
                    Times.format(Instant.parse(entry.get("at").text())),
                    entry.get("kind").text() + (entry.get("override").isMissing() ? "" : " by override"),
                    entry.get("eval").text(),
                    entry.get("run").isMissing() && entry.get("runs").isList()
                            ? Words.count(entry.get("runs").items().size(), "run")
                            : entry.get("run").text(),
                    entry.get(entry.get("by").isMissing() ? "approver" : "by").text());
        }
        table.lines().forEach(terminal::line);
        terminal.line("");
    }

    static void printVerdict(Terminal terminal, Audit audit) {
        if (audit.isIntact()) {
            terminal.line(
                    "",
                    Decision.PASS,
                    "INTACT",
                    "  " + Words.count(audit.runs(), "run") + ", and a chain of "
                            + Words.count(audit.entries().size(), "record"));
            terminal.line("Head: " + (audit.head().isEmpty() ? "none yet" : audit.head()));
        } else {
            terminal.line("", Decision.FAIL, "NOT INTACT", "");
            audit.problems().forEach(problem -> terminal.line("  · " + problem));
        }
    }
}
