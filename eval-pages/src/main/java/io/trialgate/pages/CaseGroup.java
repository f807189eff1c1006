package io.trialgate.pages;

import static java.util.stream.Collectors.joining;

import io.trialgate.domain.results.ComparedCase;
import io.trialgate.domain.results.Passes;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The compared cases of one kind.
 *
 * @param shown the first of those that {@code count} counts
 */
public record CaseGroup(Kind kind, long count, List<ComparedCase> shown) {
    /** In the order in which a report shows them. */
    public enum Kind {
        CRITICAL_DISAGREEMENT("Variants disagree, with a critical failure"),
        DISAGREEMENT("Variants disagree"),
        CRITICAL("Critical failures"),
        UNRESOLVED("Unresolved"),
        FAILED("Every variant failed"),
        PASSED("Every variant passed"),
        /** The four kinds above together, for a grid that keeps them in the order of the cases. */
        NO_DISAGREEMENT("No disagreement");

        public final String title;

        Kind(String title) {
            this.title = title;
        }

        static Kind of(ComparedCase compared) {
            List<Passes> results = compared.variants();
            boolean critical = results.stream().anyMatch(Passes::criticalFailure);
            if (compared.isDisagreement()) {
                return critical ? CRITICAL_DISAGREEMENT : DISAGREEMENT;
            } else if (critical) {
                return CRITICAL;
            } else if (results.stream().anyMatch(each -> each.unresolved() > 0)) {
                return UNRESOLVED;
            }
            return results.get(0).failed() > 0 ? FAILED : PASSED;
        }
    }

    /** Counts every case, and keeps at most {@code most} of them in all. */
    public static List<CaseGroup> of(Stream<ComparedCase> cases, int most) {
        Map<Kind, Long> counts = new EnumMap<>(Kind.class);
        Map<Kind, List<ComparedCase>> first = new EnumMap<>(Kind.class);
        cases.forEach(each -> {
            Kind kind = Kind.of(each);
            if (counts.merge(kind, 1L, Long::sum) <= most) {
                first.computeIfAbsent(kind, none -> new ArrayList<>()).add(each);
            }
        });
        List<CaseGroup> groups = new ArrayList<>();
        int room = most;
        for (Map.Entry<Kind, List<ComparedCase>> each : first.entrySet()) {
            List<ComparedCase> shown = each.getValue().stream().limit(room).toList();
            groups.add(new CaseGroup(each.getKey(), counts.getOrDefault(each.getKey(), 0L), shown));
            room -= shown.size();
        }
        return groups;
    }

    /** Such as "Variants disagree: 1,200. Every variant passed: 98,000."; empty if every case is shown. */
    static String leftOut(List<CaseGroup> groups) {
        return groups.stream()
                .filter(group -> group.count > group.shown.size())
                .map(group -> group.kind.title + ": " + Words.number(group.count - group.shown.size()) + ".")
                .collect(joining(" "));
    }

    /** One case's result in one variant: a word for a single trial, and otherwise such as "2/3". */
    public static String result(Passes passes) {
        if (passes.trials() > 1) {
            return passes.passed() + "/" + passes.trials() + (passes.unresolved() > 0 ? "?" : "");
        }
        return passes.passed() > 0 ? "pass" : passes.failed() > 0 ? "fail" : "open";
    }
}
