package io.trialgate.runtime;

import static io.trialgate.runtime.QuickApp.HALF;
import static io.trialgate.runtime.QuickApp.faq;
import static io.trialgate.runtime.QuickApp.quick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Failure;
import io.trialgate.ports.InvalidInputException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What a quick run does to the release of its build. */
class QuickReleaseTest {
    private static final Approval OWNER = Approval.by("release-owner");
    private static final Approval OVERRIDE = OWNER.override("agreed", Instant.parse("2999-01-01T00:00:00Z"));

    private final Trialgate trialgate = Trialgate.builder().build();
    private final Releases releases = trialgate.releases();
    private final QuickApp app = new QuickApp();
    private final Eval eval = app.eval();

    @Test
    void anEarlyPassIsPromotedOnlyOnceItIsResumed() {
        Run early = trialgate.run(eval, quick(1)).requirePass();
        assertThatThrownBy(() -> releases.promote(early, OVERRIDE)).isInstanceOf(PromotionRefusedException.class);
        releases.promote(trialgate.resume(eval, early, new RunOptions()), OWNER);
        assertThat(releases.verify(eval).isVerified()).isTrue();
    }

    @Test
    void aRegradeOfAnEarlyRunIsNotPromoted() {
        Run early = trialgate.run(eval, quick(1));
        Run regraded = trialgate.regrade(
                early, app.draft(faq()).rule(Rule.passRate().atLeast(0.001)).build());
        assertThatThrownBy(() -> releases.promote(regraded, OVERRIDE)).isInstanceOf(PromotionRefusedException.class);
    }

    @Test
    void anEarlyRunIsNoBaseline() {
        Run early = trialgate.run(eval, quick(1));
        assertThatThrownBy(() -> Evals.export(early)).hasMessageContaining("quick run");
        assertThatThrownBy(() -> trialgate.run(eval, new RunOptions().baseline(early)))
                .hasMessageContaining("quick run");
        assertThatThrownBy(() -> trialgate.findBaseline("latest", "demo")).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anEarlyFailCountsUntilItsResumePasses() {
        Run failed = failEarly();
        Run whole = trialgate.run(eval).requirePass();
        assertRefused(whole, failed);
        trialgate.resume(eval, failed, new RunOptions()).requirePass();
        releases.promote(whole, OWNER);
        assertThat(releases.verify(eval).isVerified()).isTrue();
    }

    @Test
    void aLaterEarlyFailContradictsAPromotionUntilItsResumePasses() {
        releases.promote(trialgate.run(eval), OWNER);
        Run failed = failEarly();
        assertThat(releases.verify(eval).reasons()).singleElement().asString().contains(failed.id());
        trialgate.resume(eval, failed, new RunOptions()).requirePass();
        assertThat(releases.verify(eval).isVerified()).isTrue();
    }

    @Test
    void aResumeThatDecidesNothingDoesNotEraseAnEarlyFail() {
        Run failed = failEarly();
        app.answerer = task -> {
            throw Failure.fatal("the key was refused");
        };
        assertThat(trialgate.resume(eval, failed, new RunOptions()).decision()).isEqualTo(Decision.INCONCLUSIVE);
        app.answerer = Task::text;
        assertRefused(trialgate.run(eval).requirePass(), failed);
    }

    @Test
    void aCriticalFailureOutlivesItsResume() {
        Eval guarded = app.draft(faq(), Evals.suite(SuiteKind.CRITICAL, "safety", Evals.RIGHT))
                .rule(HALF)
                .build();
        releases.promote(trialgate.run(guarded), OWNER);
        app.answerer = task -> "no";
        Run failed = trialgate.run(guarded, quick(1));
        app.answerer = Task::text;
        assertThat(trialgate.resume(guarded, failed, new RunOptions()).decision())
                .isEqualTo(Decision.FAIL);
        assertThat(releases.verify(guarded).isVerified()).isFalse();
    }

    private Run failEarly() {
        app.answerer = task -> "no";
        Run failed = trialgate.run(eval, quick(1));
        assertThat(failed.decision()).isEqualTo(Decision.FAIL);
        assertThat(failed.outcome().isEarly()).isTrue();
        app.answerer = Task::text;
        return failed;
    }

    private void assertRefused(Run candidate, Run because) {
        assertThatThrownBy(() -> releases.promote(candidate, OWNER))
                .isInstanceOf(PromotionRefusedException.class)
                .hasMessageContaining(because.id());
    }
}
