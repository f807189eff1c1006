package io.trialgate.runtime;

import com.google.common.base.Ascii;
import io.trialgate.ports.ComparisonReporter;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;
import io.trialgate.ports.RunView;
import io.trialgate.runtime.internal.load.Providers;
import io.trialgate.store.RunStore;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes runs in the formats that are installed. The built-in ones are in eval-adapters-report. Thread-safe. */
public final class Reports {
    private final RunStore runStore;
    private final Plugins plugins;

    Reports(RunStore runStore, Plugins plugins) {
        this.runStore = runStore;
        this.plugins = plugins;
    }

    /** The names of the formats, sorted. */
    public Set<String> formats() {
        return plugins.types(ReporterProvider.class);
    }

    /** The format that a file's extension implies; empty if none does, or several do. */
    public Optional<String> formatOf(Path file) {
        String name = Ascii.toLowerCase(file.toString());
        List<String> implied = formats().stream()
                .filter(format -> provider(format).extensions().stream().anyMatch(end -> name.endsWith("." + end)))
                .toList();
        return implied.size() == 1 ? Optional.of(implied.get(0)) : Optional.empty();
    }

    /** Like {@link #formatOf}, for a caller that has no other way to name the format. */
    String requireFormatOf(Path file) {
        return formatOf(file)
                .orElseThrow(() -> new InvalidInputException("no report format is known by the extension of " + file
                        + "; the usual ones are in io.trialgate:eval-adapters-report"));
    }

    /**
     * The reporter for a format.
     *
     * @throws InvalidInputException if it is not installed
     */
    public Reporter reporter(String format) {
        return Providers.create(provider(format));
    }

    /** Writes a run in a format such as {@code html}. It flushes {@code out}, and leaves it open. */
    public void write(Run run, String format, Writer out) throws IOException {
        write(run, reporter(format), out);
    }

    /** Writes a run with a reporter of your own. */
    public void write(Run run, Reporter reporter, Writer out) throws IOException {
        reporter.write(view(run), out);
        out.flush();
    }

    /** A run as a reporter sees it, for a page of your own. It never gives withheld text. */
    public RunView view(Run run) {
        return new ReportedRun(run, runStore);
    }

    /**
     * The reporter for a format that can show a comparison, such as {@code html} or {@code markdown}.
     *
     * @throws InvalidInputException if it is not installed, or shows only single runs
     */
    public ComparisonReporter comparisonReporter(String format) {
        if (reporter(format) instanceof ComparisonReporter reporter) {
            return reporter;
        }
        throw new InvalidInputException("the format " + format + " cannot show a comparison; html and markdown can");
    }

    /** Writes a comparison in a format such as {@code html}. It flushes {@code out}, and leaves it open. */
    public void write(RunComparison comparison, String format, Writer out) throws IOException {
        write(comparison, comparisonReporter(format), out);
    }

    /** Writes a comparison with a reporter of your own. */
    public void write(RunComparison comparison, ComparisonReporter reporter, Writer out) throws IOException {
        reporter.writeComparison(new ReportedComparison(comparison, runStore), out);
        out.flush();
    }

    /** Writes a check as a self-contained HTML page. It flushes {@code out}, and leaves it open. */
    public void write(CheckResult check, Writer out) throws IOException {
        reporter("html").writeCheck(check.health(), out);
        out.flush();
    }

    private ReporterProvider provider(String format) {
        return plugins.find(ReporterProvider.class, format)
                .orElseThrow(() -> new InvalidInputException(
                        plugins.unknown("report format", format, List.of(ReporterProvider.class))));
    }
}
