package io.trialgate.cli;

import io.trialgate.domain.agreement.Alpha;
import io.trialgate.domain.agreement.Level;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Agreement;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Measure how far people's labels agree, as Krippendorff's alpha.")
final class AgreementCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE|RUN",
            arity = "0..1",
            description =
                    "Rows of item, rater and label, as JSONL, JSON, CSV, TSV, XLSX or YAML; or a run, for its reviews.")
    @Nullable
    String source;

    @Option(names = "--run", paramLabel = "RUN", description = "Measure this run's reviews.")
    @Nullable
    String reference;

    @Option(names = "--grader", paramLabel = "NAME", description = "Which of a run's graders, if several have labels.")
    @Nullable
    String grader;

    @Option(
            names = "--level",
            paramLabel = "LEVEL",
            description = "nominal (names; the default), ordinal (ranks) or interval (measurements).")
    Level level = Level.NOMINAL;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Alpha alpha = measure(trialgate, terminal);
        if (json) {
            terminal.json(toJson(alpha));
        } else {
            describe(alpha, terminal);
        }
        return Exit.DONE;
    }

    private Alpha measure(Trialgate trialgate, Terminal terminal) {
        String given = source == null ? reference : source;
        if (given == null || (source != null && reference != null)) {
            throw new InvalidInputException("name either a file of ratings or a run");
        }
        if (source != null && namesFile(source)) {
            if (grader != null) {
                throw new InvalidInputException("--grader goes with a run, not with a file");
            }
            return Agreement.of(Path.of(source), level, terminal::warning);
        } else if (level != Level.NOMINAL) {
            throw new InvalidInputException("a run's labels are names, so their level is nominal");
        }
        return trialgate.reviews(trialgate.find(given)).agreement(grader);
    }

    private static void describe(Alpha alpha, Terminal terminal) {
        terminal.line("Krippendorff's α (" + Words.of(alpha.level()) + ")"
                + alpha.whyUndefined()
                        .map(why -> " is undefined: " + why)
                        .orElseGet(() -> String.format(
                                Locale.ROOT,
                                ": %.3f, where 1 is full agreement and 0 is chance",
                                alpha.value().orElseThrow())));
        terminal.line(Words.count(alpha.ratings(), "rating") + " of " + Words.count(alpha.items(), "item") + " by "
                + Words.count(alpha.raters(), "rater"));
        if (alpha.items() > alpha.sharedItems()) {
            terminal.line(
                    "Left out: " + Words.count(alpha.items() - alpha.sharedItems(), "item") + " with only one rating");
        }
        if (alpha.blanks() > 0) {
            terminal.line("Left out: " + Words.count(alpha.blanks(), "row") + " with no label");
        }
    }

    private static Value toJson(Alpha alpha) {
        return Value.object()
                .put("alpha", alpha.value().isPresent() ? Value.of(alpha.value().getAsDouble()) : Value.NULL)
                .put("undefined", alpha.whyUndefined().orElse(null))
                .put("level", Words.of(alpha.level()))
                .put("items", alpha.items())
                .put("shared_items", alpha.sharedItems())
                .put("raters", alpha.raters())
                .put("ratings", alpha.ratings())
                .put("blanks", alpha.blanks())
                .build();
    }
}
