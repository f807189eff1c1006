package io.trialgate.adapters.report;

import io.trialgate.ports.HealthPage;
import io.trialgate.ports.HealthPageProvider;
import io.trialgate.ports.Options;

/** The check of an eval as one self-contained page. */
public final class HtmlHealthPageProvider implements HealthPageProvider {
    @Override
    public String type() {
        return "html";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public HealthPage create(Options options) {
        return HtmlReport::writeHealth;
    }
}
