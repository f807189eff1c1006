package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.export;
import static io.trialgate.runtime.Evals.numbered;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.RunListener;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingTest {
    @Test
    void aFunctionIsGatedInMemory() {
        Eval eval = Eval.builder("support")
                .target(Target.of(task -> "You asked: " + task.text()), Identity.of("git", "3f2a1c9"))
                .suite(Suite.regression("faq")
                        .cases(Case.of("Any refunds?", "refunds"))
                        .trials(4)
                        .grader(Graders.contains()))
                .rule(Rule.passRate().atLeast(0.9))
                .build();
        try (Trialgate trialgate = Trialgate.builder().build()) {
            Run run = trialgate.run(eval).requirePass();
            assertThat(run.trials()).hasSize(4).allMatch(trial -> trial.status() == Status.PASSED);
            assertThat(run.notes()).isEmpty();
            assertThat(trialgate.find("latest").toValue()).isEqualTo(run.toValue());
        }
    }

    @Test
    void requirePassRefusesAFailureAndNamesItsCase() {
        assertThatThrownBy(run(ECHO, suite("faq", RIGHT, WRONG))::requirePass)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("decision is fail", "faq/wrong");
    }

    @Test
    void requirePassRefusesWhatWasNotDecided() {
        Target down = (task, attempt) -> {
            throw Failure.environment("down");
        };
        assertThatThrownBy(run(down, suite("faq", RIGHT))::requirePass).hasMessageContaining("inconclusive");
        assertThatThrownBy(run(ECHO, suite(SuiteKind.CAPABILITY, "new", RIGHT))::requirePass)
                .hasMessageContaining("ungated");
    }

    @Test
    void aTargetWithNoIdentityIsNoted() {
        Eval eval = Eval.builder("demo").target(ECHO).suite(suite("faq", RIGHT)).build();
        assertThat(run(eval, new RunOptions()).notes())
                .singleElement()
                .asString()
                .contains("identity");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 64})
    void resultsDoNotDependOnConcurrency(int concurrency) throws IOException {
        Eval eval = eval(ECHO, suite("many", numbered(600)).trials(2));
        Run alone = run(eval, new RunOptions().concurrency(1));
        Run together = run(eval, new RunOptions().concurrency(concurrency));
        assertThat(statuses(together)).hasSize(1200).isEqualTo(statuses(alone));
        assertThat(export(together)).isEqualTo(export(alone));
        assertThat(together.outcome().reasons()).isEqualTo(alone.outcome().reasons());
    }

    @Test
    void asManyTrialsAreUnderWayAsWereAskedFor() {
        CyclicBarrier three = new CyclicBarrier(3);
        AtomicInteger now = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        Target meeting = Target.of(task -> {
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            three.await(30, TimeUnit.SECONDS);
            now.decrementAndGet();
            return task.text();
        });
        run(eval(meeting, suite("faq", RIGHT).trials(12)), new RunOptions().concurrency(3))
                .requirePass();
        assertThat(most).hasValue(3);
    }

    @Test
    void aListenerThatThrowsCostsNothing() {
        AtomicInteger calls = new AtomicInteger();
        RunListener broken = new RunListener() {
            @Override
            public void progressed(Progress progress) {
                throw new IllegalStateException("call " + calls.incrementAndGet());
            }
        };
        run(eval(ECHO, suite("faq", RIGHT)), new RunOptions().listener(broken)).requirePass();
        assertThat(calls).hasPositiveValue();
    }

    @Test
    void noThreadIsLeftBehind() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        assertThat(run(ECHO, suite("many", numbered(1200))).decision()).isEqualTo(Decision.FAIL);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().startsWith("trialgate")) {
                thread.join(10_000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    @Test
    void halfASurrogatePairInAKeyLeavesTheStoreReadable() {
        Value odd = Value.object().put("\ud83d\ud83d\ude00", 1).build();
        Run run = Evals.run(
                Target.of(task -> odd),
                Evals.suite(
                        "s",
                        Case.builder().input("q").expected("x").tags("\ud83d").build()));
        assertThat(run.outcome().suites().get(0).byTag()).containsOnlyKeys("\ufffd");
        assertThat(Evals.only(run).output().fields()).containsOnlyKeys("\ufffd\ud83d\ude00");
    }
}
