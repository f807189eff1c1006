package io.trialgate.web;

import io.trialgate.pages.Links;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.ReleaseEvent;

/** A page of the store's promotions, revocations and dismissals. */
record PromotionsPage(Queries queries) implements Routes.Handler {
    private static final int SIZE = 50;

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        Page<ReleaseEvent> page = queries.releases(request.number("page"), SIZE);
        Pager pager = new Pager(page, request, "");
        Links links = request.links();
        return shell(links).around(html -> JtepromotionsGenerated.render(html, null, page, pager, links));
    }

    static Shell shell(Links links) {
        return new Shell(links).crumb("Promotions", links.promotions()).style("events.css");
    }

    static String name(ReleaseEvent.Kind kind) {
        return switch (kind) {
            case PROMOTION_IN_FORCE -> "Promoted";
            case PROMOTION_EXPIRED -> "Expired";
            case PROMOTION_REVOKED -> "Revoked";
            case REVOCATION -> "Revocation";
            case DISMISSAL -> "Dismissal";
        };
    }

    static String tone(ReleaseEvent.Kind kind) {
        return switch (kind) {
            case PROMOTION_IN_FORCE -> "pass";
            case PROMOTION_EXPIRED -> "open";
            case PROMOTION_REVOKED -> "fail";
            case REVOCATION, DISMISSAL -> "";
        };
    }

    /** Such as "Approved by release-owner, with an override: a demo". */
    static String describe(ReleaseEvent event) {
        String reason = event.reason().isEmpty() ? "" : ": " + event.reason();
        return switch (event.kind()) {
            case REVOCATION -> "Build revoked by " + event.by() + reason;
            case DISMISSAL -> "Failure dismissed by " + event.by() + reason;
            default -> "Approved by " + event.by() + (reason.isEmpty() ? "" : ", with an override" + reason);
        };
    }
}
