package io.trialgate.adapters.report;

import io.trialgate.pages.HtmlReport;
import io.trialgate.ports.ComparisonReporter;
import io.trialgate.ports.ComparisonView;
import io.trialgate.ports.Options;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;
import io.trialgate.ports.RunView;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The providers of this module's formats, public only for ServiceLoader. */
public abstract class FormatProvider implements ReporterProvider {
    private final String type;
    private final List<String> extensions;

    private FormatProvider(String type, String... extensions) {
        this.type = type;
        this.extensions = List.of(extensions);
    }

    @Override
    public final String type() {
        return type;
    }

    @Override
    public final List<String> extensions() {
        return extensions;
    }

    /** One self-contained page. */
    public static final class Html extends FormatProvider {
        public Html() {
            super("html", "html", "htm");
        }

        @Override
        public Reporter create(Options options) {
            return new HtmlReport();
        }
    }

    /** A summary for a pull request or a CI job. */
    public static final class Markdown extends FormatProvider {
        public Markdown() {
            super("markdown", "md", "markdown");
        }

        @Override
        public Reporter create(Options options) {
            return new MarkdownReporter();
        }
    }

    private static final class MarkdownReporter implements ComparisonReporter {
        @Override
        public void write(RunView run, Writer out) throws IOException {
            MarkdownReport.write(run, out);
        }

        @Override
        public void writeComparison(ComparisonView comparison, Writer out) throws IOException {
            MarkdownComparison.write(comparison, out);
        }
    }

    /** JUnit XML for a CI server. */
    public static final class Junit extends FormatProvider {
        public Junit() {
            super("junit", "xml");
        }

        @Override
        public Reporter create(Options options) {
            return JunitReport::write;
        }
    }

    /** A row for each trial. */
    public static final class Csv extends FormatProvider {
        public Csv() {
            super("csv", "csv");
        }

        @Override
        public Reporter create(Options options) {
            return CsvReport::write;
        }
    }
}
