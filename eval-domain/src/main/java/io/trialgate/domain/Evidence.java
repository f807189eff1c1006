package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was observed in a trial. It holds text, so it is stored apart from grades and can be deleted without them.
 *
 * @param response null if the target gave none
 * @param faults why each request or attempt that did not finish did not, oldest first
 * @param notes what a model disclosed beside its answer: {@code model_revision}, {@code reasoning}, a {@code finish}
 *     other than complete, and whether the reply was {@code cached}; missing for other targets
 */
public record Evidence(@Nullable Response response, List<String> faults, Value notes) {
    public static final Evidence NONE = new Evidence(null, List.of(), Value.MISSING);

    public Evidence {
        faults = List.copyOf(faults);
    }

    public static Evidence of(Response response) {
        return new Evidence(response, List.of(), Value.MISSING);
    }
}
