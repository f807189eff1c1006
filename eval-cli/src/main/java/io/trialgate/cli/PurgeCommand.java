package io.trialgate.cli;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Purge;
import io.trialgate.runtime.Purged;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Delete the text of a run, a case or expired suites. Grades and decisions stay.")
final class PurgeCommand extends Subcommand {
    @Parameters(
            paramLabel = "RUN",
            arity = "0..1",
            description = "A run's id, the start or end of one, 'latest' or 'promoted'.")
    @Nullable
    String reference;

    @Option(names = "--case", paramLabel = "ID", description = "This case, in RUN or else in every run.")
    @Nullable
    String caseId;

    @Option(names = "--expired", description = "The suites whose provenance.retain_until has passed.")
    boolean expired;

    @Option(names = "--suite", paramLabel = "NAME", description = "Only in this suite.")
    @Nullable
    String suite;

    @Option(names = "--eval", paramLabel = "NAME", description = "Only in runs of this eval.")
    @Nullable
    String eval;

    @Option(names = "--everywhere", description = "Take the case from every eval and suite that has its id.")
    boolean everywhere;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why. It is kept for good.")
    @Nullable
    String reason;

    @Option(names = "--by", paramLabel = "NAME", description = "Who purges it. Default: your user name.")
    @Nullable
    String by;

    @Option(names = "--dry-run", description = "Only say what would go.")
    boolean dryRun;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Purged purged = trialgate.purge(purge(trialgate));
        if (json) {
            terminal.json(purged.toValue());
        } else {
            print(terminal, purged);
        }
        purged.runs().stream()
                .filter(from -> !from.ended())
                .forEach(from -> terminal.warning(
                        "run " + from.run() + " has not ended; if it is still going, purge again when it has"));
        return Exit.DONE;
    }

    private Purge purge(Trialgate trialgate) {
        String run = reference == null ? null : trialgate.idOf(reference, eval);
        Purge purge = kind(run);
        Optional.ofNullable(run).ifPresent(purge::inRun);
        Optional.ofNullable(suite).ifPresent(purge::inSuite);
        Optional.ofNullable(eval).ifPresent(purge::inEval);
        Optional.ofNullable(reason).ifPresent(purge::because);
        Optional.ofNullable(by).ifPresent(purge::by);
        if (everywhere) {
            purge.everywhere();
        }
        return dryRun ? purge.dryRun() : purge;
    }

    private Purge kind(@Nullable String run) {
        if (expired && caseId != null) {
            throw new InvalidInputException("give --case or --expired, not both");
        } else if (everywhere && caseId == null) {
            throw new InvalidInputException("--everywhere needs --case");
        } else if (caseId != null) {
            return Purge.ofCase(caseId);
        } else if (expired) {
            return Purge.ofExpired();
        } else if (run == null) {
            throw new InvalidInputException("say what to purge: a RUN, --case ID or --expired");
        }
        return Purge.ofRun(run);
    }

    private void print(Terminal terminal, Purged purged) {
        List<Purged.From> changed =
                purged.runs().stream().filter(from -> from.files() > 0).toList();
        if (changed.isEmpty() && purged.cachedReplies() + purged.abandonedFolders() + purged.attachments() == 0) {
            terminal.line(
                    purged.runs().isEmpty() ? "Nothing has expired." : "The store holds none of this text any more.");
            return;
        } else if (!changed.isEmpty()) {
            Table table = new Table("run", "eval", "suites", ">files");
            changed.forEach(from ->
                    table.add(from.run(), from.eval(), String.join(", ", from.suites()), Words.number(from.files())));
            table.lines().forEach(terminal::line);
            terminal.line("");
        }
        terminal.line((dryRun ? "Would purge " : "Purged ") + (caseId == null ? "text" : "case " + Words.quote(caseId))
                + " from "
                + Words.count(changed.stream().map(Purged.From::run).distinct().count(), "run")
                + also(purged.attachments(), "attachment") + also(purged.cachedReplies(), "cache file")
                + also(purged.abandonedFolders(), "abandoned folder")
                + (dryRun ? ". Nothing was changed." : ". Grades and decisions stay."));
        if (!purged.copies().isEmpty()) {
            terminal.line("With its copies: " + String.join(", ", purged.copies()));
        }
        if (purged.keptAttachments() > 0) {
            terminal.line((dryRun ? "Would keep " : "Kept ") + Words.count(purged.keptAttachments(), "attachment")
                    + " that other stored cases have too, such as "
                    + purged.attachmentsKeptBy().get(0) + ".");
        }
        if (!dryRun) {
            terminal.line("Next: " + command("audit"));
        }
    }

    private static String also(int count, String what) {
        return count == 0 ? "" : ", " + Words.count(count, what);
    }
}
