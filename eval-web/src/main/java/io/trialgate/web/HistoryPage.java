package io.trialgate.web;

import com.google.common.collect.Lists;
import io.trialgate.domain.value.Words;
import io.trialgate.pages.HistoryView;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Timeline;
import io.trialgate.runtime.History;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.Queries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A page of an eval's runs, newest first. */
record HistoryPage(Queries queries) implements Routes.Handler {
    private static final int SIZE = 50;

    @Override
    public Reply answer(Request request) {
        String eval = request.get("eval");
        Page<History.Entry> page = queries.runs(eval, request.number("page"), SIZE);
        if (page.items().isEmpty()) {
            throw new NotFoundException(
                    page.total() == 0
                            ? "the store has no run of " + Words.quote(eval)
                            : "this history has only " + Words.count(page.pages(), "page"));
        }
        List<String> omissions = new ArrayList<>(queries.chainDamage().stream().toList());
        for (History.Entry entry : page.items()) {
            if (entry instanceof History.Damaged damaged) {
                omissions.add("run " + damaged.id() + " is not shown: " + damaged.cause());
            }
        }
        List<Timeline.Entry> runs = Lists.reverse(readable(page));
        if (runs.isEmpty()) {
            throw new InvalidInputException(String.join("; ", omissions));
        }
        int passed = Math.toIntExact(page.offset() + page.items().size());
        Optional<Timeline.Entry> earlier =
                readable(queries.runs(eval, passed + 1, 1)).stream().findFirst();
        HistoryView view = new HistoryView(
                new Timeline(eval, runs, omissions), page.total() - passed + 1, earlier, request.links());
        return Shell.ofEval(request.links(), eval).style("history.css").around(html -> {
            view.sections().writeTo(html);
            new Pager(page, request, "").links().writeTo(html);
        });
    }

    private List<Timeline.Entry> readable(Page<History.Entry> page) {
        return page.items().stream()
                .filter(History.Listed.class::isInstance)
                .map(entry -> queries.timelineEntry((History.Listed) entry))
                .toList();
    }
}
