package io.trialgate.web;

import io.trialgate.runtime.EvalSummary;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Queries;
import java.util.List;
import java.util.stream.Stream;

/** The list of a store's evals, each with its newest runs. */
record EvalsPage(Queries queries) implements Routes.Handler {
    static final int MAX_RUNS = 5;

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        return new Shell(request.links())
                .script("live.js")
                .around(html -> JteevalsGenerated.render(html, null, this, request.links()));
    }

    /** The newest runs, and the promoted one even if it is older. */
    List<History.Entry> runs(EvalSummary eval) {
        List<History.Entry> newest = queries.runs(eval.name(), 1, MAX_RUNS).items();
        Stream<History.Entry> promoted = eval.promoted().stream()
                .filter(entry -> newest.stream().map(RunRow::idOf).noneMatch(RunRow.idOf(entry)::equals));
        return Stream.concat(newest.stream(), promoted).toList();
    }
}
