package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** What a suite's description in a manifest says of how its cases may be used. */
public final class SuiteGovernance {
    /** How an import of traces begins the {@code source} of its provenance. */
    public static final String TRACE_SOURCE = "production traces in ";

    /** The {@code labelling} that an import of traces writes. */
    public static final String TRACE_LABELLING = "none; production outputs were not taken as answer keys";

    private SuiteGovernance() {}

    /** True if the suite or the case itself keeps the case's text out of reports. */
    public static boolean restricts(Value suite, Case testCase) {
        return testCase.governance().isRestricted() || isRestricted(suite);
    }

    /** Goes by the suite's {@code sensitivity}, or else its provenance's. */
    public static boolean isRestricted(Value suite) {
        Value provenance = suite.get("provenance");
        for (Value stated : List.of(suite.get("sensitivity"), provenance.get("sensitivity"))) {
            if (!stated.isAbsent() && !stated.text().isBlank()) {
                return Governance.restricts(stated.text());
            }
        }
        // The imports of earlier versions stated no sensitivity.
        return provenance.get("source").text().startsWith(TRACE_SOURCE)
                || provenance.get("labelling").text().equals(TRACE_LABELLING);
    }

    /** The suite's {@code retain_until}; empty if it has none. */
    public static Optional<LocalDate> retainUntil(Value suite) {
        Value until = suite.get("provenance").get("retain_until");
        return until.isAbsent() ? Optional.empty() : Optional.of(LocalDate.parse(until.text()));
    }

    /** True once the day of {@code retain_until} has ended in UTC. */
    public static boolean hasExpired(Value suite, Instant now) {
        Optional<LocalDate> until = retainUntil(suite);
        return until.isPresent() && until.get().isBefore(LocalDate.ofInstant(now, ZoneOffset.UTC));
    }
}
