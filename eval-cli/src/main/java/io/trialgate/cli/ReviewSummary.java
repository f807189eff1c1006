package io.trialgate.cli;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.ReviewSession;
import io.trialgate.runtime.Reviews;
import io.trialgate.runtime.Run;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code review} says: lines for a person, or one object of JSON, after another with the page's address. */
final class ReviewSummary {
    private final Terminal terminal;
    private final Subcommand subcommand;
    private final Run run;
    private final Value.Builder json = Value.object();
    private boolean withholds;

    ReviewSummary(Terminal terminal, Subcommand subcommand, Run run) {
        this.terminal = terminal;
        this.subcommand = subcommand;
        this.run = run;
        json.put("run", run.id());
    }

    void withheld(Map<TrialRecord.Disclosure, Long> counts) {
        withholds = !counts.isEmpty();
        Value.Builder withheld = Value.object();
        counts.forEach((why, count) -> {
            withheld.put(Words.of(why), count);
            terminal.warning("left out " + Words.count(count, "trial")
                    + switch (why) {
                        case NOT_KEPT -> " whose text was not kept";
                        case PURGED -> " whose text was purged";
                        default -> " of " + Words.of(why) + " cases; --" + Words.of(why) + " shows them";
                    });
        });
        json.put("withheld", withheld.build());
    }

    void serving(URI address, ReviewSession desk) {
        ReviewSession.Progress progress = desk.progress();
        if (subcommand.json) {
            terminal.json(Value.object()
                    .put("run", run.id())
                    .put("address", address.toString())
                    .build());
        }
        line(Words.count(progress.total() - progress.labelled(), "trial") + " for " + desk.reviewer()
                + " to label. Open:");
        line("");
        line("  " + address);
        line("");
        line("Each label is stored at once. Finish on the page, or with Ctrl-C.");
        terminal.flush();
    }

    void labelled(ReviewSession desk) {
        ReviewSession.Progress progress = desk.progress();
        json.put("reviewer", desk.reviewer())
                .put("labelled", progress.labelled())
                .put("trials", progress.total());
        line(
                progress.total() == 0
                        ? "There is nothing to label."
                        : desk.reviewer() + " has labelled " + Words.number(progress.labelled()) + " of "
                                + Words.count(progress.total(), "trial") + ".");
    }

    void exported(Path file, int trials, Path attachments) {
        json.put("file", file.toString()).put("trials", trials);
        line("Wrote " + Words.count(trials, "trial") + " to " + file + ". Fill in the column 'label'.");
        if (Files.isDirectory(attachments)) {
            json.put("attachments", attachments.toString());
            line("Their attachments are in " + attachments + ", which goes with the sheet.");
        }
        end(subcommand.command("review", run.id(), "--import", file.toString(), "--reviewer", "NAME"));
    }

    void imported(Reviews.Imported imported) {
        imported.warnings().forEach(terminal::warning);
        json.put("stored", imported.stored())
                .put("unchanged", imported.unchanged())
                .put("blank", imported.blank());
        line("Stored " + Words.count(imported.stored(), "label")
                + (imported.unchanged() == 0 ? "" : "; " + Words.number(imported.unchanged()) + " stored before")
                + (imported.blank() == 0 ? "" : "; " + Words.count(imported.blank(), "row") + " left blank") + ".");
    }

    void status(Reviews.Progress progress) {
        boolean newer = run.hasNewerReviews();
        json.put("settled", progress.settled())
                .put("disputed", progress.disputed())
                .put("waiting", progress.waiting())
                .put("sampled", progress.sampled())
                .put("newer_reviews", newer);
        line("Run " + run.id() + ": " + Words.number(progress.settled()) + " settled, "
                + Words.number(progress.disputed()) + " disputed, " + Words.number(progress.waiting()) + " waiting"
                + (progress.sampled() == 0 ? "" : "; " + Words.number(progress.sampled()) + " labelled in samples"));
        if (progress.disputed() > 0) {
            end(subcommand.command("review", run.id(), "--adjudicate"));
        } else if (newer) {
            end(subcommand.command("gate", run.id()));
        } else if (progress.sampled() > 0 && progress.waiting() == 0) {
            end(subcommand.command("calibrate", "--run", run.id()));
        } else {
            end(progress.waiting() > 0 && !withholds ? subcommand.command("review", run.id()) : null);
        }
    }

    private void end(@Nullable String next) {
        if (subcommand.json) {
            terminal.json(json.build());
        } else if (next != null) {
            terminal.line("Next: " + next);
        }
    }

    private void line(String text) {
        if (!subcommand.json) {
            terminal.line(text);
        }
    }
}
