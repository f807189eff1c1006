package io.trialgate.web;

import io.trialgate.runtime.EvalSummary;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.Run;
import java.util.List;
import java.util.stream.Stream;

/** The runs from which to pick those to compare: a page of one eval's, and any that were picked before. */
record RunPicker(List<String> evals, String eval, Page<History.Entry> page, List<Run> picked) {
    private static final int PAGE_SIZE = 25;

    static RunPicker of(Queries queries, Request request, List<Run> picked) {
        List<String> evals = queries.evals().stream().map(EvalSummary::name).toList();
        String eval = Stream.of(
                        Stream.of(request.get("eval")),
                        picked.stream().map(run -> run.manifest().eval()),
                        evals.stream())
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
        return new RunPicker(evals, eval, queries.runs(eval, request.number("page"), PAGE_SIZE), picked);
    }

    /** The page's runs, after those that were picked elsewhere. */
    List<History.Entry> rows() {
        List<String> listed = page.items().stream().map(RunRow::idOf).toList();
        Stream<History.Entry> others = picked.stream()
                .filter(run -> !run.isTry() && !listed.contains(run.id()))
                .map(run -> new History.Listed(run, List.of(), false));
        return Stream.concat(others, page.items().stream()).toList();
    }
}
