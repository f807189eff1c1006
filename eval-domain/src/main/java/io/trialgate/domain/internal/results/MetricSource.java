package io.trialgate.domain.internal.results;

import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Metric;

/** The metrics that a rule reads: of part of a suite, or of its difference from a baseline. */
public interface MetricSource {
    long cases();

    Measurement read(Metric metric);

    /** The cases that made this metric worse. */
    CaseIds casesThatWorsened(Metric metric);

    CaseIds unresolved();
}
