package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Status;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.Grader;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class JavaGraderTest {
    private static final Duration SHORT = Duration.ofMillis(30);

    private final CountDownLatch release = new CountDownLatch(1);
    private final Grader saysYes =
            Grader.asserting(trial -> assertThat(trial.actual().text()).isEqualTo("yes"));

    @Test
    void anAssertionIsAVerdict() {
        Suite suite = Shop.suite(1).grader("own", "1", saysYes);
        assertThat(Shop.only(Shop.eval(task -> "yes", suite)).status()).isEqualTo(Status.PASSED);
        TrialRecord failed = Shop.only(Shop.eval(task -> "no", suite));
        assertThat(failed.status()).isEqualTo(Status.FAILED);
        assertThat(failed.cause())
                .startsWith("own: expected: \"yes\" but was: \"no\" (at com.example.shop.JavaGraderTest");
    }

    @Test
    void anExceptionAmongAssertionsIsNoVerdict() {
        Grader broken =
                Grader.asserting(trial -> Assertions.assertAll(() -> Integer.valueOf("x"), () -> Assertions.fail()));
        assertThat(Shop.only(Shop.eval(task -> "no", Shop.suite(1).grader("own", "1", broken)))
                        .status())
                .isEqualTo(Status.GRADER_ERROR);
    }

    @Test
    void anyOtherExceptionIsAnErrorWithItsCauses() {
        TrialRecord trial = Shop.only(Shop.eval(task -> "no", Shop.suite(1).grader("own", "1", view -> {
            throw new IllegalStateException("outer", new ArithmeticException("inner"));
        })));
        assertThat(trial.status()).isEqualTo(Status.GRADER_ERROR);
        assertThat(trial.cause())
                .contains("outer; caused by java.lang.ArithmeticException: inner (at com.example.shop.");
    }

    @Test
    void oneThatOverrunsIsAnErrorWhateverItThenSaysAndTheRunGoesOn() {
        Grader slow = trial -> {
            try {
                if (trial.actual().text().equals("q0")) {
                    release.await();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return Grade.pass();
        };
        Run run = Shop.run(
                Shop.eval(
                        task -> task.input(),
                        Shop.suite(2).grader("own", "1", slow, options -> options.timeout(Duration.ofMillis(300)))),
                new RunOptions().onCallingThread());
        assertThat(Shop.statuses(run)).containsExactly(Status.GRADER_ERROR, Status.PASSED);
        assertThat(run.trials().findFirst().orElseThrow().cause()).contains("no verdict within its timeout");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void oneThatIgnoresTheInterruptIsLeftBehindAndNoLaterGraderIsTakenToPass() {
        Grader stuck = trial -> {
            Uninterruptibles.awaitUninterruptibly(release);
            return Grade.pass();
        };
        Suite suite = Shop.suite(2)
                .grader("stuck", "1", stuck, options -> options.timeout(SHORT).optional())
                .grader("own", "1", saysYes);
        AtomicInteger stored = new AtomicInteger();
        Run run = Shop.run(
                Shop.eval(task -> "no", suite), new RunOptions().concurrency(1).onTrial(trial -> {
                            if (stored.incrementAndGet() == 2) {
                                release.countDown();
                            }
                        }));
        assertThat(Shop.statuses(run)).containsExactly(Status.GRADER_ERROR, Status.GRADER_ERROR);
        assertThat(run.trials().map(trial -> trial.output().text())).containsOnly("no");
        assertThat(stored).hasValue(2);
    }
}
