package io.trialgate.domain.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Fingerprint;
import java.util.List;
import org.junit.jupiter.api.Test;

class LostAttemptTest {
    @Test
    void anAttemptWhoseEndWasLostHoldsEvenALaxRuleOpen() {
        Trial lost = Trial.ungraded(
                1,
                Status.NOT_RUN,
                List.of(),
                List.of(),
                new Effort(Effort.UNTIMED, Effort.UNTIMED, 0, false, Spend.NONE, Spend.NONE, Spend.NONE, true, null));
        CaseLabel label = new CaseLabel("lost", new Fingerprint(0, 0), List.of(), false, false);
        Outcome outcome = Run.of(Rule.passRate().atLeast(0))
                .suite("s", List.of(new CaseResult(label, List.of(lost))))
                .outcome();
        assertThat(outcome.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(outcome.reasons().get(0).text()).contains("1 case began an attempt whose end is not stored");
    }
}
