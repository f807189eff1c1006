package io.trialgate.runtime;

import java.util.Optional;

/** The nearest trials of some kind before and after one trial, in the order of a run's cases. */
public record Neighbours(Optional<Place> previous, Optional<Place> next) {
    /** Names a trial of the run. Its number counts from 1. */
    public record Place(String suite, String caseId, int number) {}
}
