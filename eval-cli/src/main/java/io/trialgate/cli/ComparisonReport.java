package io.trialgate.cli;

import io.trialgate.ports.ComparisonReporter;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Reports;
import io.trialgate.runtime.RunComparison;
import io.trialgate.support.io.OutputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code compare} writes a report. */
final class ComparisonReport {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Also write a report, such as compare.html or compare.md.")
    @Nullable
    Path file;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "html or markdown. Default: by FILE's extension. With no FILE, it is printed in place of the table.")
    @Nullable
    String format;

    /** Returns what shows a comparison. Bad options are refused now, before any run is paid for. */
    Consumer<RunComparison> prepare(Reports reports, boolean json, Terminal terminal, Consumer<RunComparison> printer) {
        Path target = file;
        if (format == null && target == null) {
            return printer;
        } else if (target == null && json) {
            throw new InvalidInputException(
                    "--json and --format would both be printed; give the report a file with -o");
        } else if (target != null && Files.isDirectory(target)) {
            throw new InvalidInputException(target + " is a folder; -o names the report's file");
        }
        ComparisonReporter reporter = reports.comparisonReporter(ReportCommand.formatOf(format, target, reports));
        if (target == null) {
            return comparison -> terminal.document(out -> reports.write(comparison, reporter, out));
        }
        // The result is printed first, so that it is not lost with a file that cannot be written.
        return printer.andThen(comparison -> {
            OutputFile.write(target, out -> reports.write(comparison, reporter, out));
            terminal.note("Wrote " + target);
        });
    }

    /** The options, as they would be typed again. */
    List<String> words() {
        List<String> words = new ArrayList<>();
        if (file != null) {
            words.addAll(List.of("-o", file.toString()));
        }
        if (format != null) {
            words.addAll(List.of("--format", format));
        }
        return words;
    }
}
