package io.trialgate.cli;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A try in words: each trial as it ends, and then their count. */
final class TryText {
    private final Terminal terminal;
    private final Subcommand typed;
    private final Map<String, Long> counts = new TreeMap<>();
    private Spend spent = Spend.NONE;
    private long shown;

    TryText(Terminal terminal, Subcommand typed) {
        this.terminal = terminal;
        this.typed = typed;
    }

    void print(TrialRecord trial) {
        shown++;
        counts.merge(TrialText.status(trial), 1L, Long::sum);
        spent = spent.plus(trial.trial().spend());
        if (typed.json) {
            terminal.json(Run.toValue(trial));
        } else {
            TrialText.full(terminal, trial, measures(trial));
        }
        terminal.flush();
    }

    void printSummary(Run tried) {
        long planned = tried.outcome().suites().stream()
                .mapToLong(suite -> suite.figures().trialCount())
                .sum();
        if (planned > shown) {
            counts.merge("not_run", planned - shown, Long::sum);
        }
        List<String> parts = new ArrayList<>();
        counts.forEach((status, count) -> parts.add(Words.number(count) + " " + status));
        terminal.line(Words.count(planned, "trial") + ": " + String.join(", ", parts) + aside(amounts(spent)));
        terminal.line("Stored as try " + tried.id() + ", which decides nothing.");
    }

    void warnOfCriticalFailures(Run tried) {
        long failures = tried.outcome().criticalFailures();
        if (failures > 0) {
            terminal.flush();
            terminal.warning(Words.count(failures, "critical failure")
                    + " will count against this build in 'promote' and 'verify'; see "
                    + typed.command("show", tried.id()));
        }
    }

    private static String measures(TrialRecord trial) {
        List<String> parts = new ArrayList<>();
        long latency = trial.trial().effort().latencyMillis();
        if (trial.evidence().isCached()) {
            parts.add("from the cache");
        } else if (latency != Effort.UNTIMED) {
            parts.add(Words.number(latency) + " ms");
        }
        parts.addAll(amounts(trial.trial().spend()));
        return aside(parts);
    }

    /** Only what was measured for every reply. */
    private static List<String> amounts(Spend spend) {
        List<String> parts = new ArrayList<>();
        if (spend.replies() > 0 && spend.uncounted() == 0) {
            parts.add(Words.count(spend.tokens(), "token"));
        }
        if (spend.replies() > 0 && spend.unpriced() == 0) {
            parts.add("cost " + Words.decimal(spend.cost().round(new MathContext(4))));
        }
        return parts;
    }

    private static String aside(List<String> parts) {
        return parts.isEmpty() ? "" : "   " + String.join(", ", parts);
    }
}
