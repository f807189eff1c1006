package io.trialgate.pages;

import gg.jte.Content;
import gg.jte.html.HtmlContent;
import io.trialgate.ports.ComparisonView;
import java.util.List;

/** A comparison whose grid is shown a page at a time. It can be kept for as long as its runs do not change. */
public final class PagedComparison {
    private final ComparisonView comparison;
    private final int pageSize;
    private final List<CaseGroup> firstPage;

    /** Reads every case's results once, to count them by kind. */
    public PagedComparison(ComparisonView comparison, int pageSize) {
        this.comparison = comparison;
        this.pageSize = pageSize;
        this.firstPage = CaseGroup.of(comparison.cases(), pageSize);
    }

    /** How many rows the grid has on all its pages. */
    public long cases() {
        return firstPage.stream().mapToLong(CaseGroup::count).sum();
    }

    /** The table, the plot and one page of the grid, counted from 1, with the pager under it. */
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public HtmlContent sections(int page, Links links, Content pager) {
        List<CaseGroup> groups = page == 1
                ? firstPage
                : CaseGroup.after((page - 1L) * pageSize, firstPage, comparison.cases(), pageSize);
        CaseGrid grid = new CaseGrid(groups, Variant.of(comparison));
        return html -> JtecomparedGenerated.render(html, null, comparison, grid, links, nothing -> {}, pager);
    }
}
