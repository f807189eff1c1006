package io.trialgate.domain;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Fingerprint;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrialRecordTest {
    @Test
    void theCauseIsAViolationOrElseTheFirstRequiredFailure() {
        assertThat(failed(List.of()).name()).isEqualTo("faq/a, trial 2");
        assertThat(failed(List.of()).cause()).isEqualTo("equals: the reason is withheld, as this is a holdout");
        assertThat(failed(List.of(new Violation("forbidden_tool", "pay"))).cause())
                .isEqualTo("forbidden tool, pay");
    }

    private static TrialRecord failed(List<Violation> violations) {
        List<NamedGrade> grades =
                List.of(new NamedGrade("style", false, Grade.fail("")), new NamedGrade("equals", true, Grade.fail("")));
        return new TrialRecord(
                "faq",
                new CaseLabel("a", new Fingerprint(0, 0), List.of(), false, false),
                new Trial(2, Status.FAILED, grades, violations, Effort.NONE),
                TrialRecord.Disclosure.HOLDOUT,
                null,
                Evidence.NONE);
    }
}
