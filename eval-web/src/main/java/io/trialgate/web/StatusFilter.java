package io.trialgate.web;

import io.trialgate.domain.Status;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.TrialMatches;
import io.trialgate.runtime.TrialQuery;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A value of a list's {@code status} parameter.
 *
 * @param count how many trials it would find, with the other filters as they are
 */
record StatusFilter(String word, UnaryOperator<TrialQuery> narrow, ToLongFunction<TrialMatches> count) {
    static final List<StatusFilter> ALL = Stream.concat(
                    Stream.of(
                            of("", status -> true),
                            new StatusFilter("critical", TrialQuery::critical, TrialMatches::critical),
                            new StatusFilter("regressed", TrialQuery::regressed, TrialMatches::regressed),
                            of("failing", Status::isFailure),
                            of("unresolved", Status::isUnresolved)),
                    Stream.of(Status.values()).map(status -> of(Words.of(status), status::equals)))
            .toList();

    static StatusFilter named(String word) {
        return ALL.stream()
                .filter(filter -> filter.word.equals(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no status " + Words.quote(word)));
    }

    /** False if it finds nothing, or if it is "failed" and finds just what "failing" does. */
    boolean isWorthOffering(TrialMatches matches) {
        boolean repeats = word.equals(Words.of(Status.FAILED)) && matches.count(Status.TARGET_ERROR::equals) == 0;
        return word.isEmpty() || (count.applyAsLong(matches) > 0 && !repeats);
    }

    String title() {
        return word.isEmpty() ? "all" : word.replace('_', ' ');
    }

    private static StatusFilter of(String word, Predicate<Status> wanted) {
        return new StatusFilter(word, query -> query.status(wanted), matches -> matches.count(wanted));
    }
}
