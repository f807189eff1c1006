package io.trialgate.runtime;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.release.PromotionRequest;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named person's approval of a run. The name is recorded, not authenticated. Immutable. */
public final class Approval {
    private static final int MAX_LENGTH = 2000;

    private final String approver;
    private final Promotion.@Nullable Overruling override;
    private final Set<String> accepted;

    private Approval(String approver, Promotion.@Nullable Overruling override, Set<String> accepted) {
        this.approver = approver;
        this.override = override;
        this.accepted = accepted;
    }

    /** An approval by a named person, who is recorded and not authenticated. */
    public static Approval by(String approver) {
        return new Approval(stated("the approver's name", approver), null, Set.of());
    }

    /** Sets aside what an override can, until it expires. The run's decision stays what it is. */
    public Approval override(String reason, Instant expires) {
        return new Approval(
                approver, new Promotion.Overruling(stated("an override's reason", reason), expires), accepted);
    }

    /** Accepts the critical failures of these cases, or that the eval no longer has these critical cases. Each is named by its id or as {@code suite/id}. */
    public Approval accept(String... cases) {
        return new Approval(
                approver,
                override,
                Set.copyOf(Stream.concat(accepted.stream(), Stream.of(cases)).toList()));
    }

    PromotionRequest request() {
        return new PromotionRequest(approver, override, accepted);
    }

    static String stated(String what, String text) {
        if (text.isBlank() || text.length() > MAX_LENGTH) {
            throw new InvalidInputException(
                    what + " must be given, in up to " + Words.number(MAX_LENGTH) + " characters");
        }
        return text.strip();
    }
}
