package io.trialgate.web;

import gg.jte.html.HtmlContent;
import io.trialgate.runtime.Page;
import org.jspecify.annotations.Nullable;

/** The links to the pages on either side of this one, which keep the request's filters. */
record Pager(Page<?> page, Request request, String anchor) {
    @Nullable
    String previous() {
        return page.number() > 1 ? address(Math.min(page.number() - 1, page.pages())) : null;
    }

    @Nullable
    String next() {
        return page.hasNext() ? address(page.number() + 1) : null;
    }

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    HtmlContent links() {
        return html -> JtepagerGenerated.render(html, null, this);
    }

    private String address(int number) {
        return request.queryWith("page", Integer.toString(number)) + anchor;
    }
}
