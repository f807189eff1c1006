package io.trialgate.web;

import io.trialgate.runtime.Trialgate;

/** Every address that {@code trialgate view} serves. */
final class Site {
    private Site() {}

    static Routes routes(Trialgate trialgate) {
        Routes routes = new Routes();
        routes.get("/", new EvalsPage(trialgate.queries()));

        // An eval's history, its cases and the promotions.
        routes.get("/evals/{eval}", new HistoryPage(trialgate.queries()));
        routes.get("/evals/{eval}/case", new CaseHistoryPage(trialgate.queries()));
        routes.get("/promotions", new PromotionsPage(trialgate.queries()));
        routes.get("/promotions/{number}", new PromotionPage(trialgate.queries()));

        // A run.
        routes.get("/runs/{run}", new RunPage(trialgate));
        routes.get("/runs/{run}/trials", new TrialsPage(trialgate.queries()));
        routes.get("/compare", new ComparisonPage(trialgate));

        // A trial.
        routes.get(
                "/runs/{run}/trial",
                request -> TrialPage.of(trialgate.queries(), request).page());
        routes.get(
                "/runs/{run}/attachment",
                request -> TrialPage.of(trialgate.queries(), request).attachment(request.get("sha256")));

        // Reviews.
        ReviewPages reviews = new ReviewPages(trialgate);
        routes.get("/runs/{run}/review", reviews::start)
                .get("/runs/{run}/review/trials", reviews::trials)
                .get("/runs/{run}/review/files/{name}", StaticFiles::answer)
                .post("/runs/{run}/review/{action}", reviews::act);

        return routes;
    }
}
