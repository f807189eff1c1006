package io.trialgate.runtime.internal.sitting;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PaceTest {
    @Test
    void aDayOfTrialsEndingInEveryTickTakesFewWritesAndShortWaits() {
        Pace pace = new Pace();
        long tick = Duration.ofMillis(10).toNanos();
        List<Long> writes = new ArrayList<>();
        for (long now = 0; now < Duration.ofDays(1).toNanos(); now += tick) {
            if (pace.isDue(now)) {
                pace.wrote(now);
                writes.add(now);
            }
        }
        assertThat(writes.get(1000)).isEqualTo(1000 * tick);
        assertThat(writes.size()).isLessThan(21_000);
        assertThat(writes.get(20_000) - writes.get(19_999))
                .isEqualTo(Duration.ofSeconds(5).toNanos());
    }
}
