package io.trialgate.web;

import io.trialgate.domain.release.KnownRun;
import io.trialgate.pages.Links;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.Promotion;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.ReleaseEvent;
import java.util.List;

/** One promotion, with all that it was decided on. */
record PromotionPage(Queries queries) implements Routes.Handler {
    private static final int MAX_RUNS = 100;

    /**
     * The other runs of the build that were weighed.
     *
     * @param newest oldest first
     * @param note what is not listed; may be empty
     */
    record OtherRuns(List<KnownRun> newest, String note) {}

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        int number = request.number("number");
        ReleaseEvent event = queries.release(number)
                .filter(found -> found.promotion().isPresent())
                .orElseThrow(() -> new NotFoundException("the store has no promotion " + number));
        Promotion promotion = event.promotion().orElseThrow();
        OtherRuns others = otherRuns(promotion);
        Links links = request.links();
        return PromotionsPage.shell(links)
                .crumb(event.eval() + ", no. " + number, links.promotion(number))
                .around(html -> JtepromotionGenerated.render(html, null, event, promotion, others, links));
    }

    private OtherRuns otherRuns(Promotion promotion) {
        try {
            List<KnownRun> all = queries.lineage(promotion);
            return all.size() <= MAX_RUNS
                    ? new OtherRuns(all, all.isEmpty() ? "The build had no other run" : "")
                    : new OtherRuns(
                            all.subList(all.size() - MAX_RUNS, all.size()),
                            "These are the newest " + MAX_RUNS + " of " + all.size());
        } catch (InvalidInputException damage) {
            return new OtherRuns(List.of(), "They cannot be read: " + damage.getMessage());
        }
    }
}
