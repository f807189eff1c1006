package io.trialgate.domain.results;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimesTest {
    private static Trial trial(Status status, Effort effort) {
        return new Trial(1, status, List.of(), List.of(), effort);
    }

    @Test
    void aTrialThatRanOutOfTimeCountsWithAllOfItOnceAnyReplyWasStreamed() {
        Times times = new Times(Timing.FIRST_TOKEN);
        times.add(trial(Status.TARGET_ERROR, new Effort(9000, 0, true, Spend.NONE, Spend.NONE)));
        times.add(trial(Status.ENVIRONMENT_ERROR, new Effort(Effort.UNTIMED, 0, true, Spend.NONE, Spend.NONE)));
        assertThat(times.isMeasured()).isFalse();

        times.add(trial(Status.PASSED, Effort.UNKNOWN.withFirstToken(Duration.ofSeconds(1))));
        assertThat(times.percentile(50)).isEqualByComparingTo("5000");
        assertThat(times.untimed()).isZero();
    }
}
