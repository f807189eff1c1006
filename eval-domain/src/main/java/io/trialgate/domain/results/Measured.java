package io.trialgate.domain.results;

/** Some cases of a suite, alone or against a baseline, as a rule sees them. */
public interface Measured {
    Reading read(Metric metric);

    /** The cases that made this metric worse. */
    CaseIds behind(Metric metric);

    CaseIds unresolved();
}
