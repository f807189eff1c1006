package io.trialgate.ports;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.gate.Outcome;
import java.time.Instant;
import java.util.List;

/**
 * One eval's runs, as a {@link Reporter} sees them. It holds no text of cases.
 *
 * @param runs oldest first, and at least one
 * @param omissions a sentence for each thing that is not shown, such as a damaged run
 */
public record Timeline(String eval, List<Entry> runs, List<String> omissions) {
    public Timeline {
        runs = List.copyOf(runs);
        omissions = List.copyOf(omissions);
    }

    /** A run, with its promotions and revocations in the order in which they were made. */
    public record Entry(
            String id,
            Instant started,
            RunDetails details,
            Manifest manifest,
            Outcome outcome,
            boolean finished,
            List<Event> events) {
        public Entry {
            events = List.copyOf(events);
        }
    }

    /**
     * A promotion or a revocation.
     *
     * @param remark the reason for a revocation, or the terms of an override; may be empty
     */
    public record Event(boolean revokes, Instant at, String by, String remark) {}
}
