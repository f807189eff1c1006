package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static io.trialgate.runtime.WatchedStore.copy;
import static io.trialgate.runtime.WatchedStore.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Store;
import io.trialgate.ports.Target;
import io.trialgate.runtime.PruneResult.Cause;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pruning deletes old runs, and changes nothing in what counts for or against a build. */
class PruneTest {
    private static final Approval OWNER = Approval.by("release-owner");

    private final WatchedStore store = new WatchedStore();
    private final Trialgate trialgate = Trialgate.builder().store(store).build();
    private volatile int wrong;

    @Test
    void runsThatPassedLeaveNothingBehind() {
        List<String> ids = IntStream.range(0, 4)
                .mapToObj(i -> run(app("build-" + i), 0).id())
                .toList();
        trialgate.tryOut(app("draft").build(), new TryOptions());

        assertThat(trialgate.prune(Prune.keep(1).dryRun()).runs()).isEqualTo(ids.subList(0, 3));
        assertThat(trialgate.runs()).hasSize(4);
        assertThat(trialgate.prune(Prune.keep(1)).runs()).isEqualTo(ids.subList(0, 3));

        assertThat(trialgate.runs().map(Run::id)).containsExactly(ids.get(3));
        assertThat(names(store, "")).noneMatch(name -> name.contains(ids.get(0)));
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void aRunGoesOnlyIfItIsPastBothLimits() {
        String first = run(app("one"), 0).id();
        run(app("two"), 0);
        Trialgate later = Trialgate.builder()
                .store(store)
                .clock(Clock.offset(Clock.systemUTC(), Duration.ofDays(10)))
                .build();

        assertThat(later.prune(Prune.olderThan(Duration.ofDays(11))).runs()).isEmpty();
        assertThat(later.prune(Prune.keep(1).andYoungerThan(Duration.ofDays(9))).runs())
                .containsExactly(first);
        assertThatThrownBy(() -> later.prune(Prune.keep(1).inEval("dmeo"))).hasMessageContaining("demo");
    }

    @Test
    void aPromotionKeepsWhatItRestsOnAndNotTheRepeatsOfItsPass() {
        Run baseline = run(app("one"), 0);
        String earlier = run(app("two"), 0).id();
        Run promoted = trialgate.run(app("two").build(), new RunOptions().baseline(baseline));
        trialgate.releases().promote(promoted, OWNER);
        String nightly = run(app("two"), 1).id();

        PruneResult pruned = trialgate.prune(Prune.keep(0));

        assertThat(pruned.runs()).containsExactly(earlier, nightly);
        assertThat(pruned.spared()).isEqualTo(Map.of(baseline.id(), Cause.PROMOTION, promoted.id(), Cause.PROMOTION));
        trialgate.releases().verify(app("two")).requireVerified();
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    @Test
    void aLaterFailureOfAPromotedBuildStillContradictsIt() {
        trialgate.releases().promote(run(app("one"), 0), OWNER);
        Run failed = run(app("one"), 5);

        assertThat(trialgate.prune(Prune.keep(0)).spared()).containsEntry(failed.id(), Cause.POOLED);
        assertThat(trialgate.releases().verify(app("one")).isVerified()).isFalse();
    }

    @Test
    void badLuckThatWasOutweighedStaysOutweighed() {
        run(app("one"), 3);
        run(app("one"), 0);
        Run last = run(app("one"), 0);

        assertThat(trialgate.prune(Prune.keep(1)).runs()).isEmpty();
        trialgate.releases().promote(last, OWNER);
    }

    @Test
    void aPassUnderALaxRuleStaysInThePoolOfARunThatStays() {
        run(app("one", 0.1), 6);
        Run lucky = run(app("one"), 0);

        assertThat(trialgate.prune(Prune.keep(1)).runs()).isEmpty();
        assertRefused(trialgate, lucky, Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void aPrunedFailureStillCountsUntilItsEvalIsFoundWrong() {
        Run failed = run(app("one"), 5);
        run(app("two"), 0);
        assertThat(trialgate.prune(Prune.keep(1)).runs()).containsExactly(failed.id());

        assertRefused(trialgate, run(app("one"), 0), Obstacle.Kind.EARLIER_FAILURE);
        trialgate.releases().dismiss(failed.id(), "release-owner", "a typo");
        assertRefused(trialgate, trialgate.find("latest"), Obstacle.Kind.EARLIER_FAILURE);
        trialgate.releases().promote(run(app("one").suite(suite("more", Case.of("a", "30", "yes"))), 0), OWNER);
    }

    @Test
    void aCriticalCaseThatOnlyAPrunedRunHadIsStillMissed() {
        run(withCriticalCase("one"), 0);
        Run without = run(app("two"), 0);

        assertThat(trialgate.prune(Prune.keep(1)).runs()).hasSize(1);
        assertRefused(trialgate, without, Obstacle.Kind.DROPPED_CRITICAL_CASE);
    }

    @Test
    void theBaselineAndSourceOfARunThatStaysStay() {
        Run first = run(app("one"), 0);
        Run second = trialgate.run(app("two").build(), new RunOptions().baseline(first));
        Run source = trialgate.run(app("three").build(), new RunOptions().baseline(second));
        trialgate.regrade(source, app("three").build());

        PruneResult pruned = trialgate.prune(Prune.keep(1));

        assertThat(pruned.runs()).containsExactly(first.id());
        assertThat(pruned.spared()).isEqualTo(Map.of(second.id(), Cause.NEEDED, source.id(), Cause.NEEDED));
        assertThat(trialgate.prune(Prune.keep(1)).runs()).isEmpty();
    }

    @Test
    void aDamagedOrRunningRunStays() {
        Run damaged = run(app("one"), 0);
        store.delete(names(store, "runs")
                .filter(name -> name.endsWith(".cases.jsonl"))
                .findFirst()
                .orElseThrow());
        AtomicReference<PruneResult> pruned = new AtomicReference<>();
        Run running = trialgate.run(Evals.eval(
                Target.of(task -> {
                    pruned.set(trialgate.prune(Prune.keep(0)));
                    return "yes";
                }),
                suite("s", Evals.RIGHT)));

        assertThat(pruned.get().spared()).isEqualTo(Map.of(damaged.id(), Cause.DAMAGED, running.id(), Cause.RUNNING));
    }

    @Test
    void aKillAtAnyMomentLeavesAStoreThatAuditsAndForgetsNothing() {
        Run source = run(withCriticalCase("flaky"), 1);
        trialgate.regrade(source, withCriticalCase("flaky").build());
        trialgate.purge(Purge.ofCase("c3"));
        run(withCriticalCase("other"), 0);
        Run lucky = run(withCriticalCase("flaky"), 0);
        List<Store> killed = new ArrayList<>();
        store.afterWrite = () -> killed.add(copy(store));
        assertThat(trialgate.prune(Prune.keep(1)).runs()).hasSize(3);

        assertThat(killed).hasSizeGreaterThan(30);
        for (Store left : killed) {
            Trialgate next = Trialgate.builder().store(left).build();
            assertThat(next.releases().audit().problems()).isEmpty();
            assertRefused(next, lucky, Obstacle.Kind.CRITICAL_FAILURE);
            next.prune(Prune.keep(1));
            assertThat(left.list("runs")).containsExactly(lucky.id());
            assertThat(next.releases().audit().problems()).isEmpty();
            assertRefused(next, lucky, Obstacle.Kind.CRITICAL_FAILURE);
        }
    }

    @Test
    void losingTheRecordOfAPrunedFailureIsDamage() {
        run(withCriticalCase("flaky"), 1);
        Run lucky = run(withCriticalCase("flaky"), 0);
        trialgate.prune(Prune.keep(1));
        names(store, "pruned").toList().forEach(store::delete);

        assertThat(trialgate.releases().audit().isIntact()).isFalse();
        assertRefused(trialgate, lucky, Obstacle.Kind.DAMAGED);
    }

    @Test
    void aPurgeOfACaseHasOneEntryAndLeavesOtherRunsAlone() {
        List<String> holding = List.of(
                run(withCriticalCase("one"), 0).id(),
                run(withCriticalCase("two"), 0).id());
        Run other = run(app("three"), 0);
        List<String> before = names(store, "runs/" + other.id()).toList();

        trialgate.purge(Purge.ofCase("hard"));

        assertThat(trialgate.releases().audit().entries())
                .singleElement()
                .extracting(entry -> entry.get("runs"))
                .isEqualTo(Value.from(holding));
        assertThat(names(store, "runs/" + other.id())).isEqualTo(before);
    }

    private Eval.Builder app(String build) {
        return app(build, 0.9);
    }

    /** Ten cases, of which the target gets the first few wrong. */
    private Eval.Builder app(String build, double least) {
        return Eval.builder("demo")
                .target(
                        Target.of(task -> Double.parseDouble(task.text()) < wrong ? "no" : "yes"),
                        Identity.of("git", build))
                .suite(suite(
                        "s",
                        IntStream.range(0, 10)
                                .mapToObj(i -> Case.of("c" + i, String.valueOf(i), "yes"))
                                .toArray(Case[]::new)))
                .rule(Rule.passRate().atLeast(least));
    }

    private Eval.Builder withCriticalCase(String build) {
        return app(build).suite(suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "0.5", "yes")));
    }

    private Run run(Eval.Builder eval, int mistakes) {
        wrong = mistakes;
        return trialgate.run(eval.build());
    }

    private static void assertRefused(Trialgate in, Run run, Obstacle.Kind kind) {
        assertThatThrownBy(() -> in.releases().promote(run, OWNER))
                .isInstanceOfSatisfying(
                        PromotionRefusedException.class,
                        refusal -> assertThat(refusal.obstacles())
                                .extracting(Obstacle::kind)
                                .contains(kind));
    }
}
