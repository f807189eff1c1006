package io.trialgate.cli;

import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Reporter;
import io.trialgate.runtime.Reports;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import io.trialgate.support.io.OutputFile;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a run as an HTML page, Markdown, JUnit XML or CSV.")
final class ReportCommand extends Subcommand {
    @Mixin
    RunArgument runArgument = new RunArgument();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "html, markdown, junit or csv. Default: by FILE's extension, or markdown with no FILE.")
    @Nullable
    String format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Default: standard output.")
    @Nullable
    Path file;

    @Override
    int run(Trialgate trialgate, Terminal terminal) {
        Reports reports = trialgate.reports();
        String chosen = formatOf(format, file, reports);
        Reporter reporter = reports.reporter(chosen);
        Run run = runArgument.find(trialgate);
        OutputFile.Content report = out -> reports.write(run, reporter, out);
        Value.Builder result = Value.object().put("run", run.id()).put("format", chosen);
        if (file != null) {
            OutputFile.write(file, report);
        }
        if (json) {
            terminal.json(
                    (file == null ? result.put("report", text(report)) : result.put("file", file.toString())).build());
        } else if (file == null) {
            terminal.document(report);
        } else if (Files.isRegularFile(file) && !file.startsWith("/dev")) {
            terminal.line("Wrote " + file + " from run " + run.id());
        }
        return Exit.DONE;
    }

    /** The format that was given, or else the one that the file implies. */
    static String formatOf(@Nullable String format, @Nullable Path file, Reports reports) {
        if (format != null) {
            return format;
        } else if (file == null) {
            return "markdown";
        }
        return reports.formatOf(file)
                .orElseThrow(() -> new InvalidInputException("the name " + file
                        + " does not say which format to write; give --format " + String.join("|", reports.formats())));
    }

    private static String text(OutputFile.Content report) {
        StringWriter text = new StringWriter();
        try {
            report.writeTo(text);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the report: " + e.getMessage(), e);
        }
        return text.toString();
    }
}
