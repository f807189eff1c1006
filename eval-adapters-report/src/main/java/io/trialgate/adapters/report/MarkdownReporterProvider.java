package io.trialgate.adapters.report;

import io.trialgate.ports.Options;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;
import java.util.List;

/** The format {@code markdown}: a summary for a pull request or a CI job. */
public final class MarkdownReporterProvider implements ReporterProvider {
    @Override
    public String type() {
        return "markdown";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<String> extensions() {
        return List.of("md", "markdown");
    }

    @Override
    public Reporter create(Options options) {
        return MarkdownReport::write;
    }
}
