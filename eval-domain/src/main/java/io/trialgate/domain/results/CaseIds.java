package io.trialgate.domain.results;

import java.util.List;

/**
 * Some cases: how many there are, and the first few ids in sorted order.
 *
 * @param first at most {@value #MAX_NAMED}
 */
public record CaseIds(long count, List<String> first) {
    /** How many ids are kept. */
    public static final int MAX_NAMED = 50;

    public static final CaseIds NONE = new CaseIds(0, List.of());

    public CaseIds {
        first = List.copyOf(first);
    }
}
