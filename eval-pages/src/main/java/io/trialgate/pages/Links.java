package io.trialgate.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Says where a run, a case or a trial is. Null means nowhere, and a template then leaves the {@code href} out. A file
 * overrides the methods for what it holds, and gives anchors.
 */
@FunctionalInterface
public interface Links {
    /** For a file that links to nothing. */
    Links NONE = path -> null;

    /** The address of a path of the site, which begins with a slash and is already escaped. */
    @Nullable
    String to(String path);

    /** The list of evals. */
    default @Nullable String evals() {
        return to("/");
    }

    /** An eval's history. */
    default @Nullable String eval(String name) {
        return to("/evals/" + escape(name));
    }

    /** A case across the runs of its eval. */
    default @Nullable String caseHistory(String eval, String suite, String id) {
        return to("/evals/" + escape(eval) + "/case" + query("suite", suite, "case", id));
    }

    /** A run's decision and figures. */
    default @Nullable String run(String run) {
        return to("/runs/" + escape(run));
    }

    /** A run's trials. The filters are names and values in turn, such as {@code "status", "failed"}. */
    default @Nullable String trials(String run, String... filters) {
        return to("/runs/" + escape(run) + "/trials" + query(filters));
    }

    /** The trials of one case. A suite that is not known is null. */
    default @Nullable String caseOf(String run, @Nullable String suite, String id) {
        return trials(run, "suite", suite == null ? "" : suite, "case", id);
    }

    /** One trial. Its number counts from 1, as people see it. */
    default @Nullable String trial(String run, String suite, String id, int number) {
        return to("/runs/" + escape(run) + "/trial"
                + query("suite", suite, "case", id, "trial", Integer.toString(number)));
    }

    /** Where people label a run's trials. */
    default @Nullable String review(String run) {
        return to("/runs/" + escape(run) + "/review");
    }

    /** The comparison of these runs, or with fewer than two, the page on which to pick them. */
    default @Nullable String compare(List<String> runs) {
        return to("/compare"
                + query(runs.stream()
                        .flatMap(run -> List.of("run", run).stream())
                        .toArray(String[]::new)));
    }

    /** The list of promotions. */
    default @Nullable String promotions() {
        return to("/promotions");
    }

    /** One promotion, with its lineage. */
    default @Nullable String promotion(long number) {
        return to("/promotions/" + number);
    }

    /** A query from names and values in turn. Empty values are left out. */
    static String query(String... pairs) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < pairs.length; i += 2) {
            if (!pairs[i + 1].isEmpty()) {
                query.add(escape(pairs[i]) + "=" + escape(pairs[i + 1]));
            }
        }
        return query.toString();
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
