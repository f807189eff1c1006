package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static io.trialgate.runtime.WatchedStore.copy;
import static io.trialgate.runtime.WatchedStore.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialView;
import io.trialgate.store.Locks;
import io.trialgate.store.RunStore;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What comes to light about a build after its promotion reaches {@code verify}, by whatever way it comes. */
class LaterEvidenceTest {
    private static final Approval OWNER = Approval.by("release-owner");

    private final WatchedStore store = new WatchedStore();
    private final Trialgate trialgate = Trialgate.builder().store(store).build();
    private volatile Set<String> wrong = Set.of();
    private volatile Set<String> down = Set.of();

    @Test
    void anOverrideOfOneSuitesPoolDoesNotCoverAnother() {
        run("a");
        Approval override = Approval.by("release-owner")
                .override("suite a is flaky", Instant.now().plus(Duration.ofDays(1)));
        trialgate.releases().promote(run(), override);

        run("a");
        assertThat(isVerified()).isTrue();

        run("b");
        assertThat(isVerified()).isFalse();
    }

    @Test
    void anEarlierRunThatFailsWhenResumedCountsEvenIfItIsKilledOrDeleted() {
        down = Set.of("hard");
        Run open = run();
        down = Set.of();
        trialgate.releases().promote(run(), OWNER);
        wrong = Set.of("hard");
        List<Store> killed = new ArrayList<>();
        store.afterWrite = () -> killed.add(copy(store));

        trialgate.resume(app().build(), open, new RunOptions());

        store.afterWrite = () -> {};
        Store justAfterTheFailure = killed.stream()
                .filter(left -> Trialgate.builder()
                                .store(left)
                                .build()
                                .find(open.id())
                                .outcome()
                                .criticalFailures()
                        > 0)
                .findFirst()
                .orElseThrow();
        assertThat(Trialgate.builder()
                        .store(justAfterTheFailure)
                        .build()
                        .releases()
                        .verify(app())
                        .isVerified())
                .isFalse();
        names(store, "runs/" + open.id()).toList().forEach(store::delete);
        assertThat(isVerified()).isFalse();
    }

    @Test
    void neitherResumeNorGateChangesTheBaselineThatItsVerdictsWereWonAgainst() {
        Grader rival = new Grader() {
            @Override
            public Grade grade(TrialView trial) {
                return Grade.pass();
            }

            @Override
            public boolean readsBaseline() {
                return true;
            }
        };
        Eval eval = app().suite(suite("pairs", Case.of("p", "p", "yes")).grader("rival", "1", rival))
                .build();
        Run first = trialgate.run(eval);
        Run second = trialgate.run(eval);
        Run judged = trialgate.run(eval, new RunOptions().baseline(first));

        assertThatThrownBy(() -> trialgate.resume(eval, judged, new RunOptions().baseline(second)))
                .hasMessageContaining("judged against " + first.id());
        assertThatThrownBy(() -> trialgate.gate(judged, new RunOptions().baseline(second)))
                .hasMessageContaining("trialgate regrade " + judged.id());
        assertThat(trialgate.gate(judged).baseline()).contains(first.id());
        assertThat(trialgate.resume(eval, judged, new RunOptions()).baseline()).contains(first.id());
    }

    @Test
    void anOverrideOfOneTagDoesNotCoverAnother() {
        Eval eval = Eval.builder("demo")
                .target(target(), Identity.of("git", "one"))
                .suite(suite(
                        "s",
                        Case.builder()
                                .id("a")
                                .input("a")
                                .expected("yes")
                                .tags("x")
                                .build(),
                        Case.builder()
                                .id("b")
                                .input("b")
                                .expected("yes")
                                .tags("y")
                                .build()))
                .rule(Rule.passRate().atLeast(0.1))
                .rule(Rule.passRate().tag("x").atLeast(1))
                .rule(Rule.passRate().tag("y").atLeast(1))
                .build();
        wrong = Set.of("a");
        trialgate
                .releases()
                .promote(
                        trialgate.run(eval),
                        OWNER.override("x is flaky", Instant.now().plus(Duration.ofDays(1))));
        trialgate.run(eval);
        assertThat(trialgate.releases().verify(eval).isVerified()).isTrue();

        wrong = Set.of("b");
        trialgate.run(eval);
        assertThat(trialgate.releases().verify(eval).isVerified()).isFalse();
    }

    @Test
    void aRevocationWaitsForAPromotionThatIsUnderWay() throws Exception {
        String promoted = trialgate.releases().promote(run(), OWNER).run();
        Thread revoker = new Thread(() -> trialgate.releases().revoke(promoted, "on-call", "an incident"));

        try (Store.Lock unused = Locks.ofReleases(new RunStore(store))) {
            revoker.start();
            while (revoker.isAlive() && revoker.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
            assertThat(isVerified()).isTrue();
        }
        revoker.join();

        assertThat(isVerified()).isFalse();
    }

    @Test
    void aKilledRunIsResumedWithItsBaseline() {
        Run first = run();
        List<Store> killed = new ArrayList<>();
        store.afterWrite = () -> killed.add(copy(store));
        String id =
                trialgate.run(app().build(), new RunOptions().baseline(first)).id();
        Trialgate left = killed.stream()
                .filter(each -> names(each, "runs/" + id).anyMatch(name -> name.endsWith(".start.json")))
                .map(each -> Trialgate.builder().store(each).build())
                .findFirst()
                .orElseThrow();

        assertThat(left.resume(app().build(), left.find(id), new RunOptions()).baseline())
                .contains(first.id());
    }

    private boolean isVerified() {
        return trialgate.releases().verify(app()).isVerified();
    }

    private Run run(String... mistakes) {
        wrong = Set.of(mistakes);
        return trialgate.run(app().build());
    }

    private Target target() {
        return Target.of(task -> {
            if (down.contains(task.text())) {
                throw Failure.environment("it is down");
            }
            return wrong.contains(task.text()) ? "no" : "yes";
        });
    }

    private Eval.Builder app() {
        return Eval.builder("demo")
                .target(target(), Identity.of("git", "one"))
                .suite(suite("a", Case.of("a", "a", "yes")))
                .suite(suite("b", Case.of("b", "b", "yes")))
                .suite(suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "hard", "yes")));
    }
}
