package io.trialgate.web;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which handler answers which path. A pattern is a path under the secret, such as {@code /runs/{run}/trials}. */
final class Routes {
    /** Answers requests, on several threads at once. {@link Failure} says what each exception becomes. */
    @FunctionalInterface
    interface Handler {
        Reply answer(Request request) throws IOException;
    }

    /** A route that fits a path, with the path's named steps, still escaped. */
    record Match(String method, Handler handler, Map<String, String> steps) {}

    private record Route(String method, List<String> pattern, Handler handler) {
        Optional<Match> match(List<String> path) {
            if (path.size() != pattern.size()) {
                return Optional.empty();
            }
            Map<String, String> steps = new HashMap<>();
            for (int i = 0; i < path.size(); i++) {
                String step = pattern.get(i);
                if (step.startsWith("{") && !path.get(i).isEmpty()) {
                    steps.put(step.substring(1, step.length() - 1), path.get(i));
                } else if (!step.equals(path.get(i))) {
                    return Optional.empty();
                }
            }
            return Optional.of(new Match(method, handler, steps));
        }
    }

    private final List<Route> routes = new ArrayList<>();

    /** Every server has the styles and scripts. */
    Routes() {
        get("/files/{name}", StaticFiles::answer);
    }

    Routes get(String pattern, Handler handler) {
        routes.add(new Route("GET", steps(pattern), handler));
        return this;
    }

    /** A route whose requests carry JSON. Only these may write. */
    Routes post(String pattern, Handler handler) {
        routes.add(new Route("POST", steps(pattern), handler));
        return this;
    }

    /** The routes that fit a path, whatever their method, in the order in which they were added. */
    List<Match> matching(String rawPath) {
        List<String> path = steps(rawPath);
        return routes.stream().flatMap(route -> route.match(path).stream()).toList();
    }

    private static List<String> steps(String path) {
        return Splitter.on('/').splitToList(path);
    }
}
