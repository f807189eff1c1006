package io.trialgate.adapters.report;

import io.trialgate.ports.HistoryPage;
import io.trialgate.ports.HistoryPageProvider;
import io.trialgate.ports.Options;

/** The history of an eval as one self-contained page. */
public final class HtmlHistoryPageProvider implements HistoryPageProvider {
    @Override
    public String type() {
        return "html";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public HistoryPage create(Options options) {
        return HtmlReport::writeHistory;
    }
}
