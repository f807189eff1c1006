package io.trialgate.web;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import gg.jte.html.HtmlContent;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.pages.CaseGroup;
import io.trialgate.pages.Links;
import io.trialgate.pages.PagedComparison;
import io.trialgate.runtime.CaseInRun;
import io.trialgate.runtime.CasesSideBySide;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Any runs side by side. With fewer than two, or with an {@code eval} to choose from, it shows the {@link RunPicker}. */
final class ComparisonPage implements Routes.Handler {
    private static final int PAGE_SIZE = 25;

    private final Trialgate trialgate;
    private final Queries queries;
    /** By the runs' ids and versions, since ranking them reads every trial. */
    private final Cache<List<String>, Leaderboard> leaderboards =
            CacheBuilder.newBuilder().maximumSize(20).build();

    ComparisonPage(Trialgate trialgate) {
        this.trialgate = trialgate;
        this.queries = trialgate.queries();
    }

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        List<String> ids = request.all("run").stream().distinct().toList();
        List<Run> runs = ids.stream()
                .map(id -> queries.run(id).orElseThrow(() -> NotFoundException.ofRun(id)))
                .toList();
        Links links = request.links();
        Shell shell = new Shell(links).crumb("Compare", links.compare(List.of()));
        if (runs.size() < 2 || !request.get("eval").isEmpty()) {
            RunPicker picker = RunPicker.of(queries, request, runs);
            return shell.around(html -> JtepickerGenerated.render(html, null, picker, request));
        }
        checkArgument(runs.stream().noneMatch(Run::isTry), "a try decides nothing, so it cannot be compared");
        CasesSideBySide cases = queries.sideBySide(ids, request.number("page"), PAGE_SIZE);
        HtmlContent sections = new PagedComparison(
                        leaderboard(runs),
                        runs.stream().map(trialgate.reports()::view).toList(),
                        groups(cases),
                        trials(ids, cases.page().items()))
                .sections(links, new Pager(cases.page(), request, "#cases").links());
        String picking = request.queryWith("eval", runs.get(0).manifest().eval());
        return shell.style("comparison.css")
                .script("comparison.js")
                .around(html -> JtecomparisonGenerated.render(html, null, runs.size(), picking, sections));
    }

    private Leaderboard leaderboard(List<Run> runs) {
        List<String> key = runs.stream()
                .map(run -> run.id() + " " + queries.version(run.id()))
                .toList();
        return leaderboards
                .asMap()
                .computeIfAbsent(key, unused -> trialgate.compare(runs).leaderboard());
    }

    private static List<CaseGroup> groups(CasesSideBySide cases) {
        List<ComparedCase> shown = cases.page().items();
        return List.of(
                new CaseGroup(
                        CaseGroup.Kind.DISAGREEMENT,
                        cases.disagreements(),
                        shown.stream().filter(ComparedCase::isDisagreement).toList()),
                new CaseGroup(
                        CaseGroup.Kind.NO_DISAGREEMENT,
                        cases.page().total() - cases.disagreements(),
                        shown.stream().filter(each -> !each.isDisagreement()).toList()));
    }

    private Map<String, List<TrialRecord>> trials(List<String> ids, List<ComparedCase> cases) {
        Map<String, List<TrialRecord>> byRun = new HashMap<>();
        for (ComparedCase each : cases) {
            for (CaseInRun found :
                    queries.caseIn(ids, each.suite(), each.label().id())) {
                byRun.computeIfAbsent(RunRow.idOf(found.run()), first -> new ArrayList<>())
                        .addAll(found.trials());
            }
        }
        return byRun;
    }
}
