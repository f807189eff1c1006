package io.trialgate.runtime;

import io.trialgate.domain.TrialRecord;

/**
 * A trial in a list.
 *
 * @param regressed true if its case did worse than in the baseline
 */
public record ListedTrial(TrialRecord trial, boolean regressed) {}
