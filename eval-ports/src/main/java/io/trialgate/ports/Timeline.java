package io.trialgate.ports;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.RunDetails;
import io.trialgate.domain.gate.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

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

    /** A run, with its promotions, oldest first, each followed by its expiry or revocation. */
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

        /** {@code PROMOTED} while any of its promotions holds, and otherwise how the last one ended. Empty if it has none. */
        public Optional<Event.Kind> release() {
            return events.stream().anyMatch(event -> event.kind() == Event.Kind.PROMOTED && isLatest(event))
                    ? Optional.of(Event.Kind.PROMOTED)
                    : events.stream().map(Event::kind).reduce((earlier, later) -> later);
        }

        /** Whether nothing has happened to this event's promotion since. */
        public boolean isLatest(Event event) {
            return events.stream()
                    .skip(events.indexOf(event) + 1L)
                    .noneMatch(later -> later.promotion() == event.promotion());
        }
    }

    /**
     * What became of a promotion, and when.
     *
     * @param promotion its place in the store's chain
     * @param by empty for an expiry
     * @param remark the reason for a revocation, or the terms of an override; may be empty
     */
    public record Event(Kind kind, long promotion, Instant at, String by, String remark) {
        /** A promotion is made, and may then expire or be revoked. */
        public enum Kind {
            PROMOTED,
            EXPIRED,
            REVOKED
        }

        /** Whether it is a revocation. */
        public boolean revokes() {
            return kind == Kind.REVOKED;
        }
    }
}
