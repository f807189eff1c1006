package io.trialgate.runtime.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RateLimitersTest {
    private final RateLimiters pacing = new RateLimiters();

    @Test
    void promptsOfOneModelShareItsRequestsAMinute() {
        assertThat(tryStart("small", "kind")).isZero();
        assertThat(tryStart("small", "terse")).isPositive();
        assertThat(tryStart("large", "kind")).isZero();
    }

    private long tryStart(String model, String prompt) {
        return pacing.of(Value.from(Map.of("model", model, "prompt", prompt)), new CallPolicy(true, 0, null, 1))
                .tryStart();
    }
}
