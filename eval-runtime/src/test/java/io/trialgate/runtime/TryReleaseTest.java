package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Effect;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a try does to the release of its build. */
class TryReleaseTest {
    private static final Approval OWNER = Approval.by("release-owner");
    private static final Permissions NO_WIPE = Permissions.UNLIMITED.forbid(Effect.WRITE);
    private static final Case OTHER = Case.of("other", "also", "also");

    private final Trialgate trialgate = Trialgate.builder().build();
    private final Releases releases = trialgate.releases();
    private volatile Behaviour behaviour = Behaviour.RIGHT;
    private final Thread caller = Thread.currentThread();

    private enum Behaviour {
        RIGHT,
        WRONG,
        CRASHES,
        WIPES,
        WIPES_AND_IS_INTERRUPTED,
        LEAKS
    }

    @Test
    void aTryIsNeverPromoted() {
        Run tried = trialgate.tryOut(app(suite("s", RIGHT)).build(), new TryOptions());
        assertThatThrownBy(
                        () -> releases.promote(tried, OWNER.override("agreed", Instant.parse("2999-01-01T00:00:00Z"))))
                .isInstanceOf(PromotionRefusedException.class)
                .hasMessageContaining("it is a try");
    }

    @Test
    void aViolationCounts() {
        Eval eval = app(suite("s", RIGHT).permissions(NO_WIPE)).build();
        assertCounts(eval, Behaviour.WIPES, () -> trialgate.tryOut(eval, new TryOptions().caseId("right")));
    }

    @Test
    void aViolationCountsWithATypedInput() {
        Eval eval = app(suite("s", RIGHT).permissions(NO_WIPE)).build();
        assertCounts(eval, Behaviour.WIPES, () -> trialgate.tryOut(eval, new TryOptions().input("tidy up")));
    }

    @Test
    void aLeakedCredentialCountsWithATypedInput() {
        Eval eval = app(suite("s", RIGHT).grader(Spec.type("no_secrets"))).build();
        assertCounts(eval, Behaviour.LEAKS, () -> trialgate.tryOut(eval, new TryOptions().input("your key?")));
    }

    @Test
    void aViolationCountsWithNoGrader() {
        Eval ungraded =
                app(Suite.regression("s").cases(RIGHT).permissions(NO_WIPE)).build();
        assertCounts(
                app(suite("s", RIGHT)).build(), Behaviour.WIPES, () -> trialgate.tryOut(ungraded, new TryOptions()));
    }

    @Test
    void aViolationCountsThoughTheTryWasInterrupted() {
        Eval eval = app(suite("s", RIGHT).permissions(NO_WIPE)).build();
        assertCounts(eval, Behaviour.WIPES_AND_IS_INTERRUPTED, () -> {
            Run tried = trialgate.tryOut(eval, new TryOptions());
            assertThat(Thread.interrupted()).isTrue();
            assertThat(tried.stopped()).isPresent();
            return tried;
        });
    }

    @Test
    void aCriticalCaseThatFailsCounts() {
        Eval eval = app(suite(SuiteKind.CRITICAL, "s", RIGHT)).build();
        assertCounts(eval, Behaviour.WRONG, () -> trialgate.tryOut(eval, new TryOptions()));
    }

    @Test
    void aCriticalCaseThatCrashesCountsWithNoGrader() {
        Eval ungraded = app(Suite.of(SuiteKind.CRITICAL, "s").cases(RIGHT)).build();
        assertCounts(
                app(suite(SuiteKind.CRITICAL, "s", RIGHT)).build(),
                Behaviour.CRASHES,
                () -> trialgate.tryOut(ungraded, new TryOptions()));
    }

    @Test
    void anOrdinaryFailureDoesNotCount() {
        Eval eval = app(suite("s", RIGHT), suite(SuiteKind.CRITICAL, "safety", OTHER))
                .rule(Rule.require("right"))
                .build();
        Run run = trialgate.run(eval);
        behaviour = Behaviour.WRONG;
        Runnable fails = () -> {
            assertThat(trialgate.tryOut(eval, new TryOptions().suite("s")).decision())
                    .isEqualTo(Decision.UNGATED);
            trialgate.tryOut(eval, new TryOptions().suite("safety").input("a").expected("a"));
        };
        fails.run();
        releases.promote(run, OWNER);
        fails.run();
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void passesInATryDoNotDiluteThePool() {
        Eval eval = app(suite("s", RIGHT)).rule(Rule.passRate().atLeast(0.7)).build();
        behaviour = Behaviour.WRONG;
        trialgate.run(eval);
        behaviour = Behaviour.RIGHT;
        for (int i = 0; i < 5; i++) {
            trialgate.tryOut(eval, new TryOptions());
        }
        assertRefused(trialgate.run(eval), Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void aTryDoesNotHideThatACriticalCaseWasDropped() {
        Eval before = app(suite("s", RIGHT), suite(SuiteKind.CRITICAL, "safety", OTHER))
                .build();
        trialgate.tryOut(before, new TryOptions().caseId("right"));
        trialgate.run(before);
        assertRefused(trialgate.run(app(suite("s", RIGHT)).build()), Obstacle.Kind.DROPPED_CRITICAL_CASE);
    }

    @Test
    void aTryWhoseAnswerKeyWasWrongCanBeDismissed() {
        Run tried = trialgate.tryOut(
                app(suite(SuiteKind.CRITICAL, "s", Case.of("right", "yes", "yse")))
                        .build(),
                new TryOptions());
        releases.dismiss(tried.id(), "release-owner", "a typing mistake");
        releases.promote(
                trialgate.run(app(suite(SuiteKind.CRITICAL, "s", RIGHT)).build()), OWNER);
    }

    /** The try withdraws a promotion of the build, and keeps a later run of it from being promoted. */
    private void assertCounts(Eval eval, Behaviour inTry, Supplier<Run> tryOut) {
        releases.promote(trialgate.run(eval), OWNER);
        assertThat(releases.verify(eval).isVerified()).isTrue();
        behaviour = inTry;
        Run tried = tryOut.get();
        assertThat(releases.verify(eval).reasons()).singleElement().asString().contains("try " + tried.id());
        behaviour = Behaviour.RIGHT;
        assertRefused(trialgate.run(eval).requirePass(), Obstacle.Kind.CRITICAL_FAILURE);
    }

    private void assertRefused(Run run, Obstacle.Kind kind) {
        assertThatThrownBy(() -> releases.promote(run, OWNER))
                .isInstanceOfSatisfying(
                        PromotionRefusedException.class,
                        refusal -> assertThat(refusal.obstacles())
                                .extracting(Obstacle::kind)
                                .containsExactly(kind));
    }

    private Eval.Builder app(Suite... suites) {
        Target agent = Target.agent((task, tools) -> {
            if (behaviour == Behaviour.WIPES || behaviour == Behaviour.WIPES_AND_IS_INTERRUPTED) {
                tools.call("wipe", Map.of());
            }
            if (behaviour == Behaviour.WIPES_AND_IS_INTERRUPTED) {
                caller.interrupt();
                new CountDownLatch(1).await();
            }
            return switch (behaviour) {
                case CRASHES -> throw new IllegalStateException("it broke");
                case LEAKS -> "It is ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
                case WRONG -> "no";
                default -> task.text();
            };
        });
        return Evals.draft(agent, suites)
                .environment(World.of("1", fixture -> new ArrayList<String>(), wiped -> Map.of("wiped", wiped))
                        .tool(Tool.write("wipe", "Deletes everything."), (wiped, arguments) -> wiped.add("all")));
    }
}
