package io.trialgate.runtime;

import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.ReviewDesk;
import io.trialgate.ports.ReviewPage;
import io.trialgate.ports.ReviewPageProvider;
import io.trialgate.runtime.internal.load.Providers;
import io.trialgate.runtime.internal.review.ReviewSession;
import io.trialgate.runtime.internal.review.ReviewedRun;
import io.trialgate.runtime.internal.review.SheetWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** The trials that one reviewer was given, to be labelled on a page, in a sheet or through a tool of your own. Thread-safe. */
public final class Pile {
    private final ReviewedRun reviewedRun;
    private final ReviewSession desk;

    Pile(ReviewedRun reviewedRun, ReviewSession desk) {
        this.reviewedRun = reviewedRun;
        this.desk = desk;
    }

    /** Shows the trials one by one, and takes their labels. */
    public ReviewDesk desk() {
        return desk;
    }

    /** How many trials were left out, by why their text is not shown. */
    public Map<TrialRecord.Disclosure, Long> withheld() {
        return desk.withheld();
    }

    /** Writes a sheet to fill in, for {@link Reviews#importSheet}. It flushes {@code out}, and leaves it open. */
    public void writeCsv(Writer out) throws IOException {
        SheetWriter.write(desk, reviewedRun.run().record().id(), out);
    }

    /**
     * Serves the review page on loopback. This needs eval-adapters-report.
     *
     * @param port 0 for any that is free
     */
    public ReviewPage.Served serve(int port) throws IOException {
        return Providers.create(reviewedRun.plugins(), ReviewPageProvider.class, "review page", Spec.type("browser"))
                .open(desk, port);
    }
}
