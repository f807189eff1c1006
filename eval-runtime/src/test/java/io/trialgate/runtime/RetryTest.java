package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.figures;
import static io.trialgate.runtime.ScriptedModels.metric;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryTest {
    private static final Duration AT_ONCE = Duration.ofMillis(1);

    private final AtomicInteger calls = new AtomicInteger();

    @Test
    void aRetriedTrialKeepsItsFaultsAndWaitingIsNotHeldAgainstIt() {
        Model model = request -> {
            if (calls.incrementAndGet() == 1) {
                throw Failure.throttled("slow down").withRetryAfter(Duration.ofMillis(1200));
            }
            return Model.Reply.of("yes");
        };
        Run run = Evals.run(
                draft(model, questions(1).timeout(Duration.ofSeconds(1))).build(), new RunOptions());
        TrialRecord trial = Evals.only(run);
        assertThat(trial.status()).isEqualTo(Status.PASSED);
        assertThat(trial.evidence().faults()).containsExactly("slow down");
        assertThat(metric(run, "retry_rate")).isEqualTo(1);
    }

    @Test
    void retriesEnd() {
        Model model = request -> {
            calls.incrementAndGet();
            throw Failure.environment("503").withRetryAfter(AT_ONCE);
        };
        Run run =
                Evals.run(draft(model, questions(1)).targetOption("retries", 2).build(), new RunOptions());
        assertThat(Evals.only(run).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(calls).hasValue(3);
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void aTargetThatMayHaveActedIsCalledAgainOnlyIfTheRequestNeverArrived() {
        Target target = (task, attempt) -> {
            throw (calls.incrementAndGet() < 3 ? Failure.unreachable("refused") : Failure.environment("503"))
                    .withRetryAfter(AT_ONCE);
        };
        assertThat(Evals.only(Evals.run(target, questions(1))).evidence().faults())
                .containsExactly("refused", "refused", "503");
    }

    @Test
    void aStalledRequestIsAnOutageAndAStalledTrialIsTheTargetsFault() {
        Model stalls = request -> {
            new CountDownLatch(1).await();
            return Model.Reply.of("yes");
        };
        Run outage = Evals.run(
                draft(stalls, questions(1))
                        .targetOption("retries", 0)
                        .targetOption("request_timeout", "50ms")
                        .build(),
                new RunOptions());
        assertThat(Evals.only(outage).status()).isEqualTo(Status.ENVIRONMENT_ERROR);
        assertThat(metric(outage, "timeout_rate")).isEqualTo(1);
        Run late = Evals.run(
                draft(stalls, questions(3).timeout(Duration.ofMillis(50))).build(), new RunOptions().concurrency(1));
        assertThat(figures(late).count(Status.TARGET_ERROR)).isEqualTo(3);
    }

    @Test
    void aFatalFailureStopsTheRunAtOnce() {
        Model model = request -> {
            calls.incrementAndGet();
            throw Failure.fatal("the key is wrong");
        };
        Run run = Evals.run(draft(model, questions(100)).build(), new RunOptions().concurrency(4));
        assertThat(run.stopped()).contains("the key is wrong");
        assertThat(calls.get()).isBetween(1, 4);
        assertThat(figures(run).trialCount()).isEqualTo(100);
    }

    @Test
    void anEndpointThatStaysDownStopsTheRunAndEachResumeGetsFurther() {
        Model down = request -> {
            throw Failure.unreachable("refused");
        };
        Eval eval = draft(down, questions(100)).targetOption("retries", 0).build();
        Trialgate trialgate = Trialgate.builder().build();
        Run run = trialgate.run(eval, new RunOptions().concurrency(1));
        assertThat(run.stopped().orElseThrow()).contains("30 outages in a row", "refused");
        assertThat(figures(run).count(Status.NOT_RUN)).isEqualTo(70);
        assertThat(figures(trialgate.resume(eval, run, new RunOptions().concurrency(1)))
                        .count(Status.NOT_RUN))
                .isEqualTo(40);
    }

    @Test
    void theReasonForStoppingQuotesNoWithheldText() {
        Model echoes = request -> {
            throw Failure.environment("503 for HIDDEN");
        };
        Eval eval = draft(echoes, questions(40).with("kind", "holdout"))
                .targetOption("retries", 0)
                .build();
        Run run = Evals.run(eval, new RunOptions().holdout().concurrency(1));
        assertThat(run.stopped().orElseThrow()).contains("30 outages in a row").doesNotContain("HIDDEN");
    }

    @Test
    void anAdaptersBugIsNotTheModelsFailure() {
        Model broken = request -> {
            throw new IllegalStateException("bug");
        };
        assertThat(Evals.only(Evals.run(draft(broken, questions(1)).build(), new RunOptions()))
                        .status())
                .isEqualTo(Status.ENVIRONMENT_ERROR);
    }

    @Test
    void aWaitOfHoursStopsTheRunWhichCanBeResumed() {
        Model model = request -> {
            if (calls.incrementAndGet() == 1) {
                throw Failure.throttled("daily limit").withRetryAfter(Duration.ofHours(2));
            }
            return Model.Reply.of("yes");
        };
        Eval eval = draft(model, questions(3)).build();
        Trialgate trialgate = Trialgate.builder().build();
        Run stopped = trialgate.run(eval, new RunOptions().concurrency(1));
        assertThat(stopped.stopped()).contains("the server asks for a wait of 120 minutes: daily limit");
        assertThat(calls).hasValue(1);
        assertThat(trialgate.resume(eval, stopped, new RunOptions()).decision()).isEqualTo(Decision.PASS);
    }
}
