package io.trialgate.runtime.internal.compare;

import io.trialgate.runtime.internal.load.LoadedEval;

/** One of the evals that are compared, with the label that its run gets. */
public record Variant(String label, LoadedEval eval) {}
