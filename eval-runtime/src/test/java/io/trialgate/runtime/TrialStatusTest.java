package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Status;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TrialStatusTest {
    static Stream<Arguments> targets() {
        return Stream.of(
                arguments(ECHO, Status.PASSED, ""),
                arguments(Target.of(task -> "maybe"), Status.FAILED, "maybe"),
                arguments(Target.of(task -> null), Status.FAILED, "equals"),
                arguments((Target) (task, attempt) -> null, Status.TARGET_ERROR, "null"),
                arguments(Target.of(task -> new Object()), Status.TARGET_ERROR, "is not data"),
                arguments(throwing(new IOException("disk")), Status.TARGET_ERROR, "disk"),
                arguments(throwing(new IllegalStateException("boom")), Status.TARGET_ERROR, "boom"),
                arguments(throwing(new InterruptedException("own")), Status.TARGET_ERROR, "own"),
                arguments(throwing(Failure.target("overflow")), Status.TARGET_ERROR, "overflow"),
                arguments(throwing(Failure.grader("not its to say")), Status.TARGET_ERROR, "not its to say"),
                arguments(throwing(Failure.environment("outage")), Status.ENVIRONMENT_ERROR, "outage"));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void whatATargetDoesGivesOneStatus(Target target, Status status, String cause) {
        check(run(target, suite("faq", RIGHT)), status, cause);
    }

    static Stream<Arguments> graders() {
        Grader crashes = trial -> {
            throw new IllegalStateException("boom");
        };
        Grader cannotRead = trial -> {
            throw Failure.unreadable("no total");
        };
        return Stream.of(
                arguments(crashes, Status.GRADER_ERROR, "boom"),
                arguments(cannotRead, Status.FAILED, "no total"),
                arguments((Grader) trial -> null, Status.GRADER_ERROR, "own"),
                arguments((Grader) trial -> Grade.pending("ask"), Status.PENDING_REVIEW, "ask"));
    }

    @ParameterizedTest
    @MethodSource("graders")
    void whatAGraderDoesGivesOneStatus(Grader grader, Status status, String cause) {
        check(run(ECHO, suite("faq", RIGHT).grader("own", "1", grader)), status, cause);
    }

    @Test
    void aTargetThatIgnoresItsTimeLimitFailsAndHoldsUpNoOther() {
        CountDownLatch release = new CountDownLatch(1);
        Target deaf = Target.of(task -> {
            if (task.text().equals("hang")) {
                Uninterruptibles.awaitUninterruptibly(release);
            }
            release.countDown();
            return "yes";
        });
        Eval eval = eval(
                deaf,
                suite("slow", Case.of("hang", "hang", "yes")).timeout(Duration.ofMillis(50)),
                suite("faq", RIGHT));
        Run run = run(eval, new RunOptions().concurrency(1));
        assertThat(statuses(run)).containsExactly("slow/hang TARGET_ERROR", "faq/right PASSED");
        assertThat(run.examples().get(0).cause()).contains("time limit");
        assertThat(run.examples().get(0).trial().effort().timedOut()).isTrue();
    }

    @Test
    void anInterruptFlagLeftByATargetReachesNoOtherTrial() {
        Target careless = Target.of(task -> {
            Thread.sleep(1);
            Thread.currentThread().interrupt();
            return task.text();
        });
        Run run = run(eval(careless, suite("faq", RIGHT).trials(3)), new RunOptions().concurrency(1));
        assertThat(run.decision()).isEqualTo(Decision.PASS);
    }

    @Test
    void whateverATargetThrowsIsItsOwnCrash() {
        for (Throwable thrown : List.of(new IOException("undeclared"), new Error("not implemented"))) {
            Suite suite = suite("faq", RIGHT).timeout(Duration.ofSeconds(20));
            check(run((task, attempt) -> undeclared(thrown), suite), Status.TARGET_ERROR, thrown.getMessage());
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> Response undeclared(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static void check(Run run, Status status, String cause) {
        assertThat(only(run).status()).isEqualTo(status);
        assertThat(only(run).cause()).contains(cause);
        assertThat(run.decision())
                .isEqualTo(
                        status.isUnresolved()
                                ? Decision.INCONCLUSIVE
                                : status.isFailure() ? Decision.FAIL : Decision.PASS);
    }

    private static Target throwing(Exception exception) {
        return Target.of(task -> {
            throw exception;
        });
    }
}
