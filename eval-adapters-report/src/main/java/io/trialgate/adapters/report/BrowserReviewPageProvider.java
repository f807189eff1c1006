package io.trialgate.adapters.report;

import io.trialgate.ports.Options;
import io.trialgate.ports.ReviewPage;
import io.trialgate.ports.ReviewPageProvider;

/** Serves the review page to a browser on this machine. */
public final class BrowserReviewPageProvider implements ReviewPageProvider {
    @Override
    public String type() {
        return "browser";
    }

    @Override
    public ReviewPage create(Options options) {
        return ReviewServer::start;
    }
}
