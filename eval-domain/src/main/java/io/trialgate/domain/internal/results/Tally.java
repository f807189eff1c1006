package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The running totals of a run's cases. They do not depend on the cases' order or on how those were split among tallies, and grow only with the cases that have relatives. Not thread-safe: give each thread its own, and merge them. */
public final class Tally {
    private final Set<String> watched;
    private final List<Scope> tagAndGraderScopes;
    private final Map<String, SuiteTally> suites = new HashMap<>();

    /**
     * An empty tally. A gate makes one that suits its rules.
     *
     * @param watched the ids of cases whose own fate is needed
     * @param tagAndGraderScopes distinct scopes with both a tag and a grader; all other scopes are kept anyway
     */
    public Tally(Set<String> watched, List<Scope> tagAndGraderScopes) {
        this.watched = Set.copyOf(watched);
        this.tagAndGraderScopes = List.copyOf(tagAndGraderScopes);
    }

    /** Adds a case, which must not have been added before, with its cluster as {@link Clusters} numbers it. */
    public void add(String suite, CaseResult result, int cluster) {
        suite(suite).add(result, cluster);
    }

    /** An empty tally that collects the same. */
    Tally emptyCopy() {
        return new Tally(watched, tagAndGraderScopes);
    }

    /** Notes a retired case, so that a rule which requires it can say so. */
    public void retire(String suite, String id) {
        suite(suite).retire(id);
    }

    /** Adds the cases of another tally from the same gate, which is left as it was. */
    public void merge(Tally other) {
        other.suites.forEach((name, suite) -> suite(name).merge(suite));
    }

    /** A suite's part, which is empty if nothing was added to it. */
    public SuiteTally suite(String name) {
        return suites.computeIfAbsent(name, unused -> new SuiteTally(watched, tagAndGraderScopes));
    }
}
