package io.trialgate.runtime;

import io.trialgate.domain.results.ComparedCase;

/**
 * The cases that several runs share, with their results in the order of the runs.
 *
 * @param disagreements on how many of all the cases one run did worse than another; those come first
 */
public record CasesSideBySide(Page<ComparedCase> page, long disagreements) {}
