package io.trialgate.runtime;

import io.trialgate.domain.value.Difference;
import java.util.List;
import java.util.Optional;

/**
 * Whether a target is a promoted one.
 *
 * @param target the digest of the target as it is now; empty if only an identity was given, and no promotion has it
 * @param promotion the one that holds for it, if any does
 * @param reasons why none holds
 * @param differences from the target that was promoted last, where this one never was
 */
public record Readback(
        String target, Optional<Promotion> promotion, List<String> reasons, List<Difference> differences) {
    /** True if a promotion holds for the target. */
    public boolean isVerified() {
        return promotion.isPresent();
    }

    /** Returns the promotion, or throws an {@link IllegalStateException} with the reasons. */
    public Promotion requireVerified() {
        return promotion.orElseThrow(
                () -> new IllegalStateException("this target is not promoted: " + String.join("; ", reasons)));
    }
}
