package io.trialgate.adapters.report;

import io.trialgate.ports.Options;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;
import java.util.List;

/** The format {@code junit}: JUnit XML for a CI server. */
public final class JunitReporterProvider implements ReporterProvider {
    @Override
    public String type() {
        return "junit";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<String> extensions() {
        return List.of("xml");
    }

    @Override
    public Reporter create(Options options) {
        return JunitReport::write;
    }
}
