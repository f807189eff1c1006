package io.trialgate.adapters.report;

import io.trialgate.ports.Options;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;
import java.util.List;

/** The format {@code html}: one self-contained page. */
public final class HtmlReporterProvider implements ReporterProvider {
    @Override
    public String type() {
        return "html";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<String> extensions() {
        return List.of("html", "htm");
    }

    @Override
    public Reporter create(Options options) {
        return HtmlReport::write;
    }
}
