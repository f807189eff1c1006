package io.trialgate.runtime;

import io.trialgate.domain.value.Value;
import java.util.List;

/**
 * Whether a store's record is intact.
 *
 * @param head the digest of the chain's last entry; empty if it has none, or is broken
 * @param entries the chain, oldest first, each with its {@code number}, {@code kind}, {@code at} and {@code digest}
 * @param runs how many runs were checked
 */
public record Audit(String head, List<Value> entries, long runs, List<String> problems) {
    /** True if no problem was found. */
    public boolean isIntact() {
        return problems.isEmpty();
    }
}
