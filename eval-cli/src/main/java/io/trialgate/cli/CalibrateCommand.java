package io.trialgate.cli;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.gate.JudgePhrases;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.CalibrationOptions;
import io.trialgate.runtime.CalibrationResult;
import io.trialgate.runtime.Calibrations;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Measure a judge against people's labels.")
final class CalibrateCommand extends Subcommand {
    @Mixin
    EvalArgument evalArgument = new EvalArgument();

    @Option(
            names = "--grader",
            paramLabel = "NAME",
            description = "The judge, as NAME or SUITE/NAME. Default: the only one")
    @Nullable
    String grader;

    @Option(
            names = "--labels",
            paramLabel = "FILE",
            description =
                    "Ask EVAL's judge about rows of input, output and label, or of input, output_1, output_2 and label.")
    @Nullable
    Path labels;

    @Option(
            names = "--run",
            paramLabel = "RUN",
            description = "Use this run's verdicts, and the labels from 'review --sample'. No model is called.")
    @Nullable
    String run;

    @Option(
            names = "--verdicts",
            paramLabel = "FILE",
            description =
                    "Compare rows of label, verdict and swapped_verdict that were made elsewhere. Nothing is stored.")
    @Nullable
    Path verdicts;

    @Option(names = "--list", description = "List the stored calibrations.")
    boolean list;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "Ask about each item N times, to measure stability. Default: 1")
    @Nullable
    Integer repeats;

    @Option(names = "--concurrency", paramLabel = "N", description = "How many items are judged at once. Default: 8")
    @Nullable
    Integer concurrency;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        checkUsage();
        if (list) {
            list(trialgate.calibrations().all(), terminal);
            return Exit.DONE;
        }
        CalibrationResult result = calibrate(trialgate, options(terminal));
        if (json) {
            terminal.json(result.toValue());
        } else {
            new CalibrationText(terminal, result).print();
        }
        return Exit.DONE;
    }

    private CalibrationResult calibrate(Trialgate trialgate, CalibrationOptions options) {
        if (verdicts != null) {
            return trialgate.calibrations().compare(verdicts, options);
        } else if (run != null) {
            return trialgate.calibrations().calibrate(trialgate.find(run), grader, options);
        }
        Eval.Builder eval = evalArgument.read(environment);
        return trialgate.calibrations().calibrate(eval.build(), grader, requireNonNull(labels), options);
    }

    private CalibrationOptions options(Terminal terminal) {
        CalibrationOptions options = new CalibrationOptions().listener(new ProgressBar(terminal));
        Optional.ofNullable(repeats).ifPresent(options::repeats);
        Optional.ofNullable(concurrency).ifPresent(options::concurrency);
        return options;
    }

    private void checkUsage() {
        if (Stream.of(labels != null, run != null, verdicts != null, list)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new InvalidInputException("give exactly one of --labels FILE, --run RUN, --verdicts FILE and --list");
        } else if (labels == null
                && (evalArgument.given != null
                        || repeats != null
                        || concurrency != null
                        || !evalArgument.overrides.isEmpty())) {
            throw new InvalidInputException(
                    "EVAL, --repeats, --concurrency and --set go with --labels, which asks the judge");
        } else if (grader != null && (verdicts != null || list)) {
            throw new InvalidInputException("--grader does not go with "
                    + (list ? "--list" : "--verdicts, which calibrates no judge of an eval"));
        }
    }

    private void list(List<Calibration> all, Terminal terminal) {
        if (json) {
            all.forEach(each -> terminal.json(Calibrations.toValue(each)));
        } else if (all.isEmpty()) {
            terminal.line("No calibrations yet.");
        } else {
            all.forEach(
                    each -> terminal.line("judge " + each.judge().substring(0, 8) + "   " + JudgePhrases.line(each)));
        }
    }
}
