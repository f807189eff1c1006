package io.trialgate.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was observed in a trial. It holds text, so it is stored apart from grades and can be deleted without them.
 *
 * @param response null if the target gave none
 * @param faults why each attempt that did not finish did not, oldest first
 */
public record Evidence(@Nullable Response response, List<String> faults) {
    public static final Evidence NONE = new Evidence(null, List.of());

    public Evidence {
        faults = List.copyOf(faults);
    }

    public static Evidence of(Response response) {
        return new Evidence(response, List.of());
    }
}
