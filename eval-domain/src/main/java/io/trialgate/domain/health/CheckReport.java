package io.trialgate.domain.health;

import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one check of an eval found.
 *
 * @param dataset the digest that a run of the same cases has
 * @param evaluator the digest that a run with the same graders has
 * @param checked when, as an ISO instant
 * @param cases how many were checked; retired ones are not counted
 * @param groups one for each kind of fault that was found, gravest first
 * @param notes what was not checked, and why
 */
public record CheckReport(
        String eval,
        String dataset,
        String evaluator,
        String checked,
        long cases,
        List<Group> groups,
        List<FigureTable> figures,
        List<String> notes) {

    public CheckReport {
        groups = List.copyOf(groups);
        figures = List.copyOf(figures);
        notes = List.copyOf(notes);
    }

    /**
     * The findings of one check. All are counted, though a very long list is cut.
     *
     * @param listed those that are open, then those that are accepted, each by suite and line
     */
    public record Group(Check check, long open, long accepted, List<Finding> listed) {
        public Group {
            listed = List.copyOf(listed);
        }

        public long unlisted() {
            return open + accepted - listed.size();
        }

        private Group first(int most) {
            return new Group(
                    check,
                    open,
                    accepted,
                    Stream.of(false, true)
                            .flatMap(wanted -> listed.stream()
                                    .filter(finding -> finding.isAccepted() == wanted)
                                    .limit(most))
                            .toList());
        }

        /** Such as "12", "3 accepted" or "12, and 3 accepted". */
        public String count() {
            String rest = Words.number(accepted) + " accepted";
            return accepted == 0 ? Words.number(open) : open == 0 ? rest : Words.number(open) + ", and " + rest;
        }
    }

    /** A copy that lists at most this many open findings, and as many accepted ones, of each kind. */
    public CheckReport first(int most) {
        return new CheckReport(
                eval,
                dataset,
                evaluator,
                checked,
                cases,
                groups.stream().map(group -> group.first(most)).toList(),
                figures,
                notes);
    }

    public List<Finding> findings() {
        return groups.stream().flatMap(group -> group.listed().stream()).toList();
    }

    /** How many findings are not accepted. */
    public long open() {
        return groups.stream().mapToLong(Group::open).sum();
    }

    public long accepted() {
        return groups.stream().mapToLong(Group::accepted).sum();
    }

    /** Whether every finding, if there is any, is accepted. */
    public boolean isSound() {
        return open() == 0;
    }

    /** Such as "3 findings in 120 cases, and 1 accepted". */
    public String summary() {
        return (isSound() ? "no " + (accepted() > 0 ? "open " : "") + "findings" : Words.count(open(), "finding"))
                + " in " + Words.count(cases, "case")
                + (accepted() > 0 ? ", and " + Words.number(accepted()) + " accepted" : "");
    }
}
