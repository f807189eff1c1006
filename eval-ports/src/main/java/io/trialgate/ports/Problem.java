package io.trialgate.ports;

import io.trialgate.domain.value.Location;

/** A mistake in what a user gave, and where it is. */
public record Problem(Location location, String message) {
    @Override
    public String toString() {
        return location.source().isEmpty() ? message : location + ": " + message;
    }
}
