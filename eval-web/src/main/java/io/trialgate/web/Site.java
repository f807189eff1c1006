package io.trialgate.web;

import io.trialgate.runtime.Trialgate;

/** Every address that {@code trialgate view} serves. */
final class Site {
    private Site() {}

    static Routes routes(Trialgate trialgate) {
        Routes routes = new Routes();
        routes.get("/", new EvalsPage(trialgate));

        // An eval's history, its cases and the promotions.

        // A run.

        // A trial.
        routes.get(
                "/runs/{run}/trial",
                request -> TrialPage.of(trialgate.queries(), request).page());
        routes.get(
                "/runs/{run}/attachment",
                request -> TrialPage.of(trialgate.queries(), request).attachment(request.get("sha256")));

        // Reviews.

        return routes;
    }
}
