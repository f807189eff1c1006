package io.trialgate.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Prune;
import io.trialgate.runtime.PruneResult;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Delete old runs. What promotions rest on stays, and what counted against a build still does.")
final class PruneCommand extends Subcommand {
    @Option(names = "--keep", paramLabel = "N", description = "Keep each eval's newest N runs.")
    @Nullable
    Integer keep;

    @Option(
            names = "--older-than",
            paramLabel = "AGE",
            description = "Delete only runs older than this, as in 90d or 1y.")
    @Nullable
    String age;

    @Option(names = "--eval", paramLabel = "NAME", description = "Only the runs of this eval.")
    @Nullable
    String eval;

    @Option(names = "--by", paramLabel = "NAME", description = "Who prunes. Default: your user name.")
    @Nullable
    String by;

    @Option(names = "--dry-run", description = "Only say what would go.")
    boolean dryRun;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        PruneResult pruned = trialgate.prune(prune());
        if (json) {
            terminal.json(pruned.toValue());
            return Exit.DONE;
        }
        String count = Words.count(pruned.runs().size(), "run");
        terminal.line(
                pruned.runs().isEmpty()
                        ? "There is no run to prune."
                        : dryRun ? "Would prune " + count + ". Nothing was changed." : "Pruned " + count + ".");
        for (PruneResult.Cause cause : PruneResult.Cause.values()) {
            List<String> runs = List.copyOf(
                    Maps.filterValues(pruned.spared(), cause::equals).keySet());
            if (!runs.isEmpty()) {
                terminal.line(
                        "  kept " + (runs.size() == 1 ? "run " + runs.get(0) : Words.count(runs.size(), "old run"))
                                + ": " + describe(cause));
            }
        }
        if (!dryRun && !pruned.runs().isEmpty()) {
            terminal.line("Next: " + command("audit"));
        }
        return Exit.DONE;
    }

    private Prune prune() {
        if (keep == null && age == null) {
            throw new InvalidInputException("say what to prune: --keep N, --older-than AGE, or both");
        }
        Prune prune = Prune.keep(requireNonNullElse(keep, 0));
        Optional.ofNullable(age)
                .map(text -> Times.parseLength("--older-than", text))
                .ifPresent(prune::andYoungerThan);
        Optional.ofNullable(eval).ifPresent(prune::inEval);
        Optional.ofNullable(by).ifPresent(prune::by);
        return dryRun ? prune.dryRun() : prune;
    }

    private static String describe(PruneResult.Cause cause) {
        return switch (cause) {
            case PROMOTION -> "needed by a promotion";
            case NEEDED -> "the baseline or source of a run that stays";
            case POOLED -> "weighed together with a run of the same build that stays";
            case RUNNING -> "still going";
            case DAMAGED -> "damaged; 'trialgate audit' says how";
        };
    }
}
