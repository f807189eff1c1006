package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static io.trialgate.runtime.WatchedStore.copy;
import static io.trialgate.runtime.WatchedStore.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialView;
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
    void aResumeCannotChangeTheBaselineThatItsVerdictsWereWonAgainst() {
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
                .hasMessageContaining("judged against the outputs of " + first.id());
        assertThat(trialgate.resume(eval, judged, new RunOptions()).baseline()).contains(first.id());
    }

    private boolean isVerified() {
        return trialgate.releases().verify(app()).isVerified();
    }

    private Run run(String... mistakes) {
        wrong = Set.of(mistakes);
        return trialgate.run(app().build());
    }

    private Eval.Builder app() {
        Target target = Target.of(task -> {
            if (down.contains(task.text())) {
                throw Failure.environment("it is down");
            }
            return wrong.contains(task.text()) ? "no" : "yes";
        });
        return Eval.builder("demo")
                .target(target, Identity.of("git", "one"))
                .suite(suite("a", Case.of("a", "a", "yes")))
                .suite(suite("b", Case.of("b", "b", "yes")))
                .suite(suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "hard", "yes")));
    }
}
