package io.trialgate.pages;

import gg.jte.Content;
import gg.jte.html.HtmlContent;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Leaderboard;
import io.trialgate.ports.ComparisonView;
import io.trialgate.ports.RunView;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A comparison with one page of its cases.
 *
 * @param trials the trials of those cases, by the id of their run
 */
public record PagedComparison(
        Leaderboard leaderboard, List<RunView> runs, List<CaseGroup> groups, Map<String, List<TrialRecord>> trials)
        implements ComparisonView {

    @Override
    public Stream<ComparedCase> cases() {
        return groups.stream().flatMap(group -> group.shown().stream());
    }

    /** The table, the plot and the grid, with the pager under it. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public HtmlContent sections(Links links, Content pager) {
        CaseGrid grid = new CaseGrid(
                groups,
                Variant.of(this),
                (variant, suite, wanted) -> trials.getOrDefault(variant.run().id(), List.of()).stream()
                        .filter(each -> each.suite().equals(suite) && wanted.test(each.label(), each.trial())));
        return html -> JtecomparedGenerated.render(html, null, this, grid, links, nothing -> {}, pager);
    }
}
