package io.trialgate.web;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.trialgate.pages.Links;
import io.trialgate.pages.RunCharts;
import io.trialgate.pages.RunOverview;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.RunView;
import io.trialgate.runtime.Page;
import io.trialgate.runtime.Queries;
import io.trialgate.runtime.ReleaseEvent;
import io.trialgate.runtime.Reports;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.stream.IntStream;

/** A run's decision and figures, with links to its baseline and its promotions. */
final class RunPage implements Routes.Handler {
    private static final int EVENTS_AT_ONCE = 1000;

    private final Queries queries;
    private final Reports reports;
    /** By the run's id and version, since a chart of times reads every trial. */
    private final Cache<List<String>, RunCharts> charts =
            CacheBuilder.newBuilder().maximumSize(100).build();

    RunPage(Trialgate trialgate) {
        this.queries = trialgate.queries();
        this.reports = trialgate.reports();
    }

    @Override
    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    public Reply answer(Request request) {
        Run run = request.run(queries);
        return Shell.ofRun(request.links(), run.manifest().eval(), run.id(), "Decision")
                .script("live.js")
                .around(html -> JterunGenerated.render(html, null, this, run, request.links()));
    }

    RunOverview overview(Run run, Links links) {
        RunView view = reports.view(run);
        return new RunOverview(view, run.hasEnded() ? chartsOf(view) : RunCharts.NONE, links);
    }

    /** False for a baseline that is a file, and for a run that is gone or damaged. */
    boolean isStored(String run) {
        try {
            return queries.run(run).isPresent();
        } catch (InvalidInputException damage) {
            return false;
        }
    }

    /** Why the run's promotions cannot be shown, if they cannot. */
    List<String> chainDamage() {
        return queries.chainDamage().stream().toList();
    }

    /** Its promotions and dismissals. A revocation shows in the promotion that it ended. */
    List<ReleaseEvent> releases(Run run) {
        if (queries.chainDamage().isPresent()) {
            return List.of();
        }
        return IntStream.iterate(1, page -> page + 1)
                .mapToObj(page -> queries.releases(page, EVENTS_AT_ONCE))
                .map(Page::items)
                .takeWhile(events -> !events.isEmpty())
                .flatMap(List::stream)
                .filter(event -> event.run().equals(run.id()) && event.kind() != ReleaseEvent.Kind.REVOCATION)
                .toList();
    }

    static String name(ReleaseEvent event) {
        return switch (event.kind()) {
            case PROMOTION_IN_FORCE -> "Promoted by " + event.by();
            case PROMOTION_EXPIRED -> "Promotion expired";
            case PROMOTION_REVOKED, REVOCATION -> "Promotion revoked";
            case DISMISSAL -> "Dismissed by " + event.by();
        };
    }

    private RunCharts chartsOf(RunView run) {
        return charts.asMap().computeIfAbsent(List.of(run.id(), queries.version(run.id())), key -> RunCharts.of(run));
    }
}
