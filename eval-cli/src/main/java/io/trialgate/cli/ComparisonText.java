package io.trialgate.cli;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.StandingPhrases;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.domain.results.Standing;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunComparison;
import java.util.List;

/** A comparison for the terminal: a row for each variant with the leaders first, who leads, and what to type next. */
record ComparisonText(Terminal terminal, RunComparison comparison, Subcommand typed) {
    void print() {
        Leaderboard board = comparison.leaderboard();
        List<Standing> ranked =
                board.standings().stream().sorted(Standing.BY_RANK).toList();
        String evals = comparison.runs().stream()
                .map(run -> run.manifest().eval())
                .distinct()
                .collect(joining(", "));
        terminal.line(evals + "   " + Words.count(ranked.size(), "variant") + "   " + Words.count(board.cases(), "case")
                + " compared");
        terminal.paragraph(table(ranked).lines());
        terminal.paragraph(board.notes().stream().map("note  "::concat).toList());
        terminal.paragraph(List.of(board.conclusion()));
        adviseRelease(ranked.get(0));
        String first = ranked.get(0).run();
        terminal.line("Next: "
                + (ranked.size() == 1 || ranked.get(0).criticalFailures() > 0
                        ? typed.command("show", first)
                        : typed.command("diff", ranked.get(1).run(), first)));
    }

    private void adviseRelease(Standing best) {
        Run run = runOf(best);
        if (best.place() != Standing.Place.LEADER || run.decision() != Decision.PASS) {
            return;
        }
        terminal.line("To release '" + best.label() + "': " + typed.command("promote", run.id(), "--approver", "NAME"));
        PromotionText.settingsToWrite(run).ifPresent(advice -> terminal.line("  and " + advice));
    }

    private Run runOf(Standing variant) {
        return comparison.runs().get(comparison.leaderboard().standings().indexOf(variant));
    }

    private Table table(List<Standing> ranked) {
        Table table =
                new Table("variant", "place", "pass rate (95%)", "vs best", ">cost", ">p50", ">p95", "decision", "run");
        for (Standing variant : ranked) {
            Run run = runOf(variant);
            table.add(
                    variant.label(),
                    StandingPhrases.place(variant),
                    StandingPhrases.passRate(variant),
                    StandingPhrases.difference(variant),
                    StandingPhrases.cost(variant),
                    StandingPhrases.time(variant, "latency_p50"),
                    StandingPhrases.time(variant, "latency_p95"),
                    Words.of(run.decision()),
                    run.id());
        }
        return table;
    }
}
