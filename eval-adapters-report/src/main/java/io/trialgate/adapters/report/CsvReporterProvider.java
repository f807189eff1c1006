package io.trialgate.adapters.report;

import io.trialgate.ports.Options;
import io.trialgate.ports.Reporter;
import io.trialgate.ports.ReporterProvider;

/** The format {@code csv}: a row for each trial. */
public final class CsvReporterProvider implements ReporterProvider {
    @Override
    public String type() {
        return "csv";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public Reporter create(Options options) {
        return CsvReport::write;
    }
}
