package io.trialgate.web;

import io.trialgate.runtime.Trialgate;
import java.util.List;

/** The list of a store's evals. */
record EvalsPage(Trialgate trialgate) implements Routes.Handler {
    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        List<String> evals =
                trialgate.runs().map(run -> run.manifest().eval()).distinct().toList();
        return new Shell(request.links()).around(html -> JteevalsGenerated.render(html, null, evals, request.links()));
    }
}
