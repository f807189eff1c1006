package io.trialgate.runtime;

import java.util.Optional;

/**
 * An eval that has runs in a store.
 *
 * @param runs how many it has, without tries
 * @param promoted the run of its newest promotion that is in force
 */
public record EvalSummary(String name, int runs, History.Entry newest, Optional<History.Entry> promoted) {}
