package io.trialgate.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Pile;
import io.trialgate.runtime.ReviewOptions;
import io.trialgate.runtime.ReviewSession;
import io.trialgate.runtime.Reviews;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.web.ReviewServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Label the trials that wait for a person, on a local page or in a spreadsheet.")
final class ReviewCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(names = "--reviewer", paramLabel = "NAME", description = "Whose labels these are. Default: your user name.")
    @Nullable
    String reviewer;

    @Option(names = "--adjudicate", description = "Settle the trials on which reviewers disagree.")
    boolean adjudicate;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Label N of each judge's trials instead, to calibrate it.")
    @Nullable
    Integer sample;

    @Option(names = "--seed", paramLabel = "N", description = "Draw another sample. Default: 0")
    @Nullable
    Long seed;

    @Option(names = "--grader", paramLabel = "NAME", description = "Only this grader's trials.")
    @Nullable
    String grader;

    @Option(names = "--restricted", description = "Show restricted cases too.")
    boolean restricted;

    @Option(names = "--holdout", description = "Show holdout cases too.")
    boolean holdout;

    @Mixin
    PortOption port = new PortOption();

    @Option(
            names = {"-o", "--export"},
            paramLabel = "FILE",
            description = "Write a sheet to fill in, as .xlsx or .csv, and open no page.")
    @Nullable
    Path sheet;

    @Option(
            names = "--import",
            paramLabel = "FILE",
            description = "Store the labels in a sheet: all, or none. Needs --reviewer.")
    @Nullable
    Path filled;

    @Option(names = "--status", description = "Only say where the reviews stand.")
    boolean status;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        checkUsage();
        Run run = runArgument.find(trialgate);
        Reviews reviews = trialgate.reviews(run);
        ReviewSummary summary = new ReviewSummary(terminal, this, run);
        if (filled != null) {
            summary.imported(reviews.importSheet(filled, requireNonNull(reviewer)));
        } else if (!status) {
            Pile pile = reviews.pile(options());
            summary.withheld(pile.withheld());
            ReviewSession.Progress progress = pile.progress();
            if (sheet != null && progress.total() > 0) {
                SheetFile file = new SheetFile(sheet);
                file.write(pile);
                summary.exported(sheet, progress.total(), file.attachments());
                return Exit.DONE;
            } else if (sheet == null && progress.labelled() < progress.total()) {
                serve(pile, summary);
            }
            summary.labelled(pile);
        }
        summary.status(reviews.progress());
        return Exit.DONE;
    }

    private void checkUsage() {
        port.check();
        if (Stream.of(sheet != null, filled != null, status)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new InvalidInputException("give only one of --export, --import and --status");
        } else if (filled != null && reviewer == null) {
            throw new InvalidInputException("say whose labels these are with --reviewer NAME");
        } else if ((filled != null || status) && (grader != null || sample != null)) {
            throw new InvalidInputException(
                    "--grader and --sample choose what to show, so they do not go with --import or --status");
        } else if (seed != null && sample == null) {
            throw new InvalidInputException("--seed needs --sample N");
        } else if (sheet != null && Files.isRegularFile(sheet)) {
            throw new InvalidInputException(sheet + " exists, and may hold labels; remove it, or name another file");
        }
    }

    private ReviewOptions options() {
        ReviewOptions options = new ReviewOptions(requireNonNullElse(reviewer, System.getProperty("user.name")));
        Optional.ofNullable(sample).ifPresent(options::sample);
        Optional.ofNullable(seed).ifPresent(options::seed);
        Optional.ofNullable(grader).ifPresent(options::grader);
        if (adjudicate) {
            options.adjudicate();
        }
        if (restricted) {
            options.withRestrictedText();
        }
        return holdout ? options.withHoldoutText() : options;
    }

    private void serve(Pile pile, ReviewSummary summary) {
        try (ReviewServer page = ReviewServer.start(pile, port.number())) {
            summary.serving(page.address(), pile);
            page.awaitFinish();
        } catch (InterruptedException e) {
            // Ctrl-C is one way to finish, and every label is already stored.
        } catch (IOException e) {
            throw PortOption.cannotServe(e);
        }
    }
}
