package io.trialgate.web;

import io.trialgate.domain.value.Words;
import io.trialgate.pages.Links;
import io.trialgate.runtime.CaseInRun;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.Queries;
import java.util.ArrayList;
import java.util.List;

/** One case across a page of its eval's runs. */
record CaseHistoryPage(Queries queries) implements Routes.Handler {
    private static final int SIZE = 20;

    /** What the page shows; {@code damaged} are the runs that could not be read. */
    record Model(String suite, String id, List<CaseHistoryRow> steps, List<History.Damaged> damaged, Pager pager) {
        String summary() {
            List<CaseHistoryRow> present =
                    steps.stream().filter(step -> !step.trials().isEmpty()).toList();
            return "It failed in "
                    + present.stream().filter(CaseHistoryRow::fails).count() + " of the "
                    + Words.count(present.size(), "run") + (pager.page().pages() > 1 ? " on this page" : "")
                    + " that had it.";
        }
    }

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        String eval = request.get("eval");
        String suite = request.get("suite");
        String id = request.get("case");
        Page<CaseInRun> page = queries.caseHistory(eval, suite, id, request.number("page"), SIZE);
        if (page.items().isEmpty()
                || (page.pages() == 1
                        && page.items().stream().allMatch(each -> each.trials().isEmpty()))) {
            throw new NotFoundException(
                    "no run here of " + Words.quote(eval) + " has the case " + Words.quote(suite + "/" + id));
        }
        // The run before this page tells what changed in its oldest.
        List<CaseInRun> runs = new ArrayList<>(page.items());
        runs.addAll(queries.caseHistory(eval, suite, id, Math.toIntExact(page.offset() + SIZE + 1), 1)
                .items());
        List<History.Damaged> damaged = page.items().stream()
                .map(CaseInRun::run)
                .filter(History.Damaged.class::isInstance)
                .map(History.Damaged.class::cast)
                .toList();
        Model model = new Model(
                suite,
                id,
                CaseHistoryRow.of(runs).subList(0, page.items().size() - damaged.size()),
                damaged,
                new Pager(page, request, ""));
        Links links = request.links();
        return Shell.ofEval(links, eval)
                .crumb(suite + "/" + id, links.caseHistory(eval, suite, id))
                .style("events.css")
                .around(html -> JtecasehistoryGenerated.render(html, null, model, links));
    }
}
