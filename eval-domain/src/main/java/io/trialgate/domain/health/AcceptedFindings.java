package io.trialgate.domain.health;

import static com.google.common.base.Preconditions.checkArgument;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** The kinds of finding that a case or a suite accepts, each with its reason. */
public record AcceptedFindings(Map<Check, String> reasons) {
    public static final String KEY = "accepted_findings";
    public static final AcceptedFindings NONE = new AcceptedFindings(Map.of());

    public AcceptedFindings {
        reasons = Map.copyOf(reasons);
        reasons.forEach((check, reason) -> {
            if (reason.isBlank()) {
                throw lacksReason(check);
            }
        });
    }

    /** Reads checks' names with their reasons. Throws {@link IllegalArgumentException}. */
    public static AcceptedFindings from(Value written) {
        if (written.isAbsent()) {
            return NONE;
        }
        checkArgument(written.isObject(), "expected each check with its reason, such as {\"trivial_passes\": \"why\"}");
        Map<Check, String> reasons = new EnumMap<>(Check.class);
        written.fields().forEach((name, reason) -> {
            Check check = Words.requireConstant(Check.class, "check", name);
            if (!reason.isText()) {
                throw lacksReason(check);
            }
            reasons.put(check, reason.text().strip());
        });
        return new AcceptedFindings(reasons);
    }

    /** Merges two sets of accepted findings. Where both give a reason, the other's is kept. */
    public AcceptedFindings and(AcceptedFindings other) {
        if (other.reasons.isEmpty() || reasons.isEmpty()) {
            return reasons.isEmpty() ? other : this;
        }
        Map<Check, String> all = new EnumMap<>(reasons);
        all.putAll(other.reasons);
        return new AcceptedFindings(all);
    }

    /** Missing if there are none. */
    public Value toValue() {
        Value.Builder written = Value.object();
        new TreeMap<>(reasons).forEach((check, reason) -> written.put(Words.of(check), reason));
        return reasons.isEmpty() ? Value.MISSING : written.build();
    }

    private static IllegalArgumentException lacksReason(Check check) {
        return new IllegalArgumentException(Words.of(check) + " has no reason; say in words why it is acceptable");
    }
}
