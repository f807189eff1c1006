package io.trialgate.web;

import gg.jte.html.HtmlContent;
import io.trialgate.domain.TrialRecord;
import io.trialgate.pages.BothOutputs;
import io.trialgate.runtime.CaseDetail;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.TrialMatches;
import io.trialgate.runtime.TrialQuery;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A page of a run's trials, filtered and searched. */
record TrialsPage(Queries queries) implements Routes.Handler {
    private static final int PAGE_SIZE = 25;
    private static final int MAX_TAGS = 200;

    private static final Map<String, BiConsumer<TrialQuery, String>> FILTERS = Map.of(
            "suite", TrialQuery::suite, "tag", TrialQuery::tag, "case", TrialQuery::caseId, "q", TrialQuery::search);

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        Run run = request.run(queries);
        TrialMatches matches = queries.trials(run.id(), query(request), request.number("page"), PAGE_SIZE);
        return Shell.ofRun(request.links(), run.manifest().eval(), run.id(), "Trials")
                .script("live.js")
                .script("filters.js")
                .around(html -> JtetrialsGenerated.render(html, null, this, request, run, matches));
    }

    HtmlContent bothOutputs(Run run, TrialRecord trial) {
        CaseDetail detail =
                queries.caseOf(run.id(), trial.suite(), trial.label().id()).orElseThrow();
        return BothOutputs.of(trial, detail.baseline());
    }

    /** The tags to offer, among which is always the one that was chosen. */
    static List<String> tags(Run run, String chosen) {
        Stream<String> tags = run.outcome().suites().stream().flatMap(suite -> suite.byTag().keySet().stream());
        return Stream.concat(Stream.of(chosen).filter(tag -> !tag.isEmpty()), tags)
                .distinct()
                .limit(MAX_TAGS)
                .sorted()
                .toList();
    }

    private static TrialQuery query(Request request) {
        TrialQuery query = StatusFilter.named(request.get("status")).narrow().apply(new TrialQuery());
        FILTERS.forEach((name, filter) -> {
            if (!request.get(name).isEmpty()) {
                filter.accept(query, request.get(name));
            }
        });
        return query;
    }
}
