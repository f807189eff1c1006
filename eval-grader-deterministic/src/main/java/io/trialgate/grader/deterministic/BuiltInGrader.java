package io.trialgate.grader.deterministic;

import io.trialgate.domain.CasePart;
import io.trialgate.ports.Grader;
import java.util.Set;

/** A grader of this module. It reads of a case only what {@code actual} and {@code expected} point to. */
interface BuiltInGrader extends Grader {
    @Override
    default Set<CasePart> reads() {
        return Set.of();
    }
}
