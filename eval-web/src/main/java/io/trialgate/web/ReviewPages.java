package io.trialgate.web;

import com.google.common.cache.CacheBuilder;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.ReviewOptions;
import io.trialgate.runtime.Reviews;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A run's reviews: the page that asks who reviews what, and the page on which they label, which links to no verdict. */
final class ReviewPages {
    private static final int MAX_SESSIONS = 32;
    /** The form draws a new {@code visit} each time, so that it starts from today's labels, while a reload goes on. */
    private static final List<String> SESSION_PARAMETERS = List.of("run", "reviewer", "what", "sample", "visit");

    private final Trialgate trialgate;
    private final Map<List<String>, ReviewActions> sessions = CacheBuilder.newBuilder()
            .maximumSize(MAX_SESSIONS)
            .<List<String>, ReviewActions>build()
            .asMap();

    ReviewPages(Trialgate trialgate) {
        this.trialgate = trialgate;
    }

    @SuppressWarnings("NullAway") // A template takes null for no interceptor.
    Reply start(Request request) {
        Run run = run(request);
        Reviews.Progress progress = trialgate.reviews(run).progress();
        String visit = UUID.randomUUID().toString();
        return Shell.ofRun(request.links(), run.manifest().eval(), run.id(), "Review")
                .style("reviews.css")
                .around(html -> JtereviewsGenerated.render(html, null, run, progress, visit, request.links()));
    }

    /** Opens the session first, so that a refusal gets a page of its own. */
    Reply trials(Request request) throws IOException {
        session(request);
        return ReviewActions.page();
    }

    Reply act(Request request) throws IOException {
        return session(request).answer(request);
    }

    private ReviewActions session(Request request) {
        return sessions.computeIfAbsent(
                SESSION_PARAMETERS.stream().map(request::get).toList(), unused -> open(request));
    }

    private ReviewActions open(Request request) {
        try {
            ReviewOptions options = new ReviewOptions(request.get("reviewer"));
            return new ReviewActions(trialgate
                    .reviews(run(request))
                    .pile(
                            switch (request.get("what")) {
                                case "", "waiting" -> options;
                                case "disputes" -> options.adjudicate();
                                case "sample" -> options.sample(request.number("sample"));
                                default -> throw new IllegalArgumentException("'what' is waiting, disputes or sample");
                            }));
        } catch (InvalidInputException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private Run run(Request request) {
        String id = request.get("run");
        return trialgate
                .queries()
                .run(id)
                .orElseThrow(() -> new NotFoundException("the store has no run " + Words.quote(id)));
    }
}
