package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Finish;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.store.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Promoting and verifying, on the histories that a hurried team makes. */
class BuildRecordTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Approval OWNER = Approval.by("release-owner");
    private static final Approval OVERRIDE = OWNER.override("agreed", NOW.plusSeconds(60));
    private static final Rule NINETY = Rule.passRate().atLeast(0.9);

    private final MemoryStore store = new MemoryStore();
    private final Trialgate trialgate = at(NOW);
    private final Releases releases = trialgate.releases();
    private volatile int wrong;
    private volatile int tokens;
    private volatile String revision = "m-1";
    private volatile boolean down;

    @Test
    void trialsOfAllRunsArePooled() {
        Eval eval = app("one", NINETY).build();
        run(eval, 2);
        assertRefused(run(eval, 1), Obstacle.Kind.POOL_FAILS);
        releases.promote(run(eval, 0), OWNER); // 27 of 30
    }

    @Test
    void aRuleOnATotalMustHoldOnAverage() {
        Eval eval = app("one", Rule.metric("tokens").atMost(100)).build();
        tokens = 14;
        assertThat(run(eval, 0).decision()).isEqualTo(Decision.FAIL);
        tokens = 8;
        assertRefused(run(eval, 0).requirePass(), Obstacle.Kind.POOL_FAILS);
        releases.promote(run(eval, 0), OWNER); // 140, 80 and 80

        tokens = 11;
        run(eval, 0);
        assertThat(releases.verify(eval).isVerified()).isFalse();
    }

    @Test
    void losingThePromotedRunDoesNotHideADroppedCriticalCase() {
        Suite safety = suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "20", "yes"));
        delete("runs/"
                + releases.promote(run(app("one", NINETY).suite(safety).build(), 0), OWNER)
                        .run());

        assertRefused(run(app("two", NINETY).build(), 0), Obstacle.Kind.DROPPED_CRITICAL_CASE);
    }

    @Test
    void aFailureOnCachedRepliesStaysInThePool() {
        Eval eval = app("one", NINETY).build();
        wrong = 2;
        trialgate.run(eval, new RunOptions().cache());
        trialgate.run(eval, new RunOptions().cache());

        assertRefused(run(eval, 0), Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void neitherRegradesNorCachedRepliesDiluteThePool() {
        Eval eval = app("one", NINETY).build();
        run(eval, 5);
        wrong = 0;
        Run lucky = trialgate.run(eval, new RunOptions().cache());
        for (int i = 0; i < 4; i++) {
            trialgate.regrade(lucky, eval);
            trialgate.run(eval, new RunOptions().cache());
        }
        assertRefused(lucky, Obstacle.Kind.POOL_FAILS);
        assertRefused(trialgate.find("latest"), Obstacle.Kind.POOL_FAILS, Obstacle.Kind.CACHED);
    }

    @Test
    void anAddedCaseDoesNotEmptyThePool() {
        Rule sure = Rule.passRate().atLeast(0.7).confidence(0.95);
        assertThat(run(app("one", sure).build(), 4).decision()).isEqualTo(Decision.INCONCLUSIVE);
        Suite more = suite("more", Case.of("a", "30", "yes"));
        assertRefused(
                run(
                                app(
                                                "one",
                                                Rule.passRate()
                                                        .atLeast(0.7)
                                                        .confidence(0.95)
                                                        .suite("s"))
                                        .suite(more)
                                        .build(),
                                0)
                        .requirePass(),
                Obstacle.Kind.POOL_INCONCLUSIVE);
    }

    @Test
    void thePoolMustHoldAgainstProduction() {
        releases.promote(run(app("one", NINETY).build(), 0), OWNER);
        Eval eval = app("two", Rule.passRate().maxDrop(0.05)).build();
        Run weak = run(eval, 4);
        wrong = 0;
        assertRefused(trialgate.run(eval, new RunOptions().baseline(weak)).requirePass(), Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void aCriticalCaseThatWasEditedAfterItFailedMustBeAccepted() {
        Run failed = run(
                app("one", NINETY)
                        .suite(suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "20", "never")))
                        .build(),
                0);
        Run run = run(
                app("two", NINETY)
                        .suite(suite(SuiteKind.CRITICAL, "safety", Case.of("hard", "20", "yes")))
                        .build(),
                0);
        assertRefused(run, Obstacle.Kind.DROPPED_CRITICAL_CASE);
        releases.dismiss(failed.id(), "release-owner", "the key was wrong");
        releases.promote(run, OWNER);
    }

    @Test
    void anAcceptedCriticalFailureMayBeSeenAgainAndNoOther() {
        Eval eval = target(Eval.builder("demo"), "one")
                .suite(suite(SuiteKind.CRITICAL, "s", Case.of("a", "0", "yes"), Case.of("b", "1", "yes")))
                .build();
        releases.promote(run(eval, 1), OVERRIDE.accept("a"));
        run(eval, 1);
        assertThat(releases.verify(eval).reasons()).isEmpty();
        run(eval, 2);
        assertThat(releases.verify(eval).isVerified()).isFalse();
    }

    @Test
    void anAddedCaseClearsNoFindingOfACheck() {
        Function<Case[], Eval> lax = cases -> target(Eval.builder("demo"), "one")
                .suite(Suite.regression("s")
                        .cases(cases)
                        .grader(Spec.type("regex").with("pattern", ".*")))
                .build();
        trialgate.check(lax.apply(new Case[] {Case.of("a", "0", "yes")}));
        assertThatThrownBy(() -> releases.promote(
                        run(lax.apply(new Case[] {Case.of("a", "0", "yes"), Case.of("b", "1", "yes")}), 0), OWNER))
                .hasMessageContaining("trivial_passes");
    }

    @Test
    void aNarrowerCheckClearsNoFindingOfAWiderOne(@TempDir Path corpus) throws IOException {
        String question = "Which of these made-up harbour towns had the longest pier in the year of the great flood?";
        Eval eval = Evals.eval(Evals.ECHO, suite(SuiteKind.HOLDOUT, "unseen", Case.of("a", question, "Quay")));
        Path notes = Files.writeString(corpus.resolve("notes.txt"), question);
        trialgate.check(eval, new CheckOptions().corpus(corpus));
        trialgate.check(eval);
        Run run = trialgate.run(eval, new RunOptions().holdout());
        assertRefused(run, Obstacle.Kind.DECISION, Obstacle.Kind.UNSOUND_EVAL);

        Files.writeString(notes, "nothing of the kind");
        trialgate.check(eval, new CheckOptions().corpus(corpus));
        assertRefused(run, Obstacle.Kind.DECISION);
    }

    @Test
    void aRegradeDoesNotHideCasesThatWereDeleted() {
        Rule same = Rule.passRate().maxDrop(0);
        Run baseline = run(app("one", same).build(), 0);
        Eval fewer = target(Eval.builder("demo"), "one")
                .suite(suite("s", Case.of("c0", "0", "yes")))
                .rule(same)
                .build();
        trialgate.regrade(baseline, fewer);

        assertThat(trialgate.run(fewer, new RunOptions().baseline(baseline)).decision())
                .isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void regradingUntilAFlakyGraderAgreesErasesNoFailure() {
        Eval eval = target(Eval.builder("demo"), "one")
                .suite(Suite.regression("s")
                        .cases(Case.of("a", "0", "yes"))
                        .grader("flaky", "1", trial -> revision.equals("m-1") ? Grade.fail("not today") : Grade.pass()))
                .build();
        Run failed = run(eval, 0);
        revision = "m-2";
        assertRefused(trialgate.regrade(failed, eval).requirePass(), Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void aPurgeDoesNotHideThatRepliesWereCached() {
        Eval eval = app("one", NINETY).build();
        Run fresh = run(eval, 0);
        trialgate.run(eval, new RunOptions().cache());
        Run cached = trialgate.run(eval, new RunOptions().cache());
        Stream.of(fresh, cached).forEach(run -> trialgate.purge(Purge.ofRun(run.id())));
        assertRefused(cached, Obstacle.Kind.CACHED);
        releases.promote(fresh, OWNER);
    }

    @Test
    void anOutageDoesNotCountAgainstABuild() {
        Eval eval = app("one", NINETY).build();
        down = true;
        assertThat(run(eval, 0).decision()).isEqualTo(Decision.INCONCLUSIVE);
        down = false;
        releases.promote(run(eval, 0), OWNER);
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void anotherBaselineDoesNotEraseAFailure() {
        Run good = run(app("one", NINETY).build(), 0);
        Eval eval = app("two", Rule.passRate().maxDrop(0)).build();
        wrong = 8;
        Run failed = trialgate.run(eval, new RunOptions().baseline(good));
        Run retried = trialgate.run(eval, new RunOptions().baseline(failed)).requirePass();
        assertRefused(retried, Obstacle.Kind.EARLIER_FAILURE);
        releases.dismiss(failed.id(), "release-owner", "flaky");
        assertRefused(retried, Obstacle.Kind.EARLIER_FAILURE);
    }

    @Test
    void decidingAgainDoesNotEraseAFailure() {
        Run good = run(app("one", NINETY).build(), 0);
        Run bad = run(app("two", NINETY).build(), 8);
        Run run = trialgate.run(app("three", Rule.passRate().maxDrop(0)).build(), new RunOptions().baseline(good));
        assertRefused(trialgate.gate(run, new RunOptions().baseline(bad)).requirePass(), Obstacle.Kind.EARLIER_FAILURE);
    }

    @Test
    void baselineRulesMustHoldAgainstProduction() {
        releases.promote(run(app("one", NINETY).build(), 0), OWNER);
        Run weak = run(app("two", NINETY).build(), 3);
        Run run = trialgate
                .run(app("three", Rule.passRate().maxDrop(0)).build(), new RunOptions().baseline(weak))
                .requirePass();
        assertRefused(run, Obstacle.Kind.PRODUCTION);
        assertThat(releases.promote(run, OVERRIDE)
                        .toValue()
                        .at("/regressed/s/count")
                        .number())
                .isEqualByComparingTo("3");
    }

    @Test
    void aDroppedCriticalCaseIsAcceptedOnce() {
        run(
                app("one", NINETY)
                        .suite(suite(
                                SuiteKind.CRITICAL,
                                "safety",
                                Case.of("gone", "20", "yes"),
                                Case.of("moved", "21", "yes")))
                        .build(),
                0);
        Suite rest = suite(SuiteKind.CRITICAL, "renamed", Case.of("moved", "21", "yes"));
        Run run = run(app("two", NINETY).suite(rest).build(), 0);
        assertThatThrownBy(() -> releases.promote(run, OWNER)).hasMessageContaining("lacks them: safety/gone;");
        releases.promote(run, OWNER.accept("gone"));
        releases.promote(run(app("three", NINETY).suite(rest).build(), 0), OWNER);
    }

    @Test
    void aDeletedRunCountsUnlessItPassed() {
        Eval eval = app("one", NINETY).build();
        delete("runs/" + run(eval, 0).id());
        releases.promote(run(eval, 0), OWNER);
        String failed = run(app("one", Rule.passRate().atLeast(1)).build(), 1).id();
        delete("runs/" + failed);
        assertRefused(run(eval, 0), Obstacle.Kind.UNREADABLE_RUN);
        assertThat(releases.verify(eval).isVerified() || releases.audit().isIntact())
                .isFalse();
        releases.dismiss(failed, "release-owner", "the rule was a slip");
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void theChainRemembersAFailureThatTheIndexLost() {
        Eval eval = app("one", NINETY).build();
        delete("runs/" + run(eval, 9).id());
        delete("builds");
        assertRefused(run(eval, 0), Obstacle.Kind.UNREADABLE_RUN);
    }

    @Test
    void runsWithNoEntryInTheIndexCount() {
        Eval eval = app("one", Rule.passRate().atLeast(0.9)).build();
        run(eval, 9);
        delete("builds");
        delete("chain");
        assertRefused(run(eval, 0), Obstacle.Kind.POOL_FAILS);
    }

    @Test
    void aDamagedRunOfAnotherBuildDoesNotCount() {
        String record = "runs/" + run(app("one", NINETY).build(), 9).id() + "/run.json";
        store.delete(record);
        store.put(record, new byte[1]);
        Eval eval = app("two", NINETY).build();
        releases.promote(run(eval, 0), OWNER);
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void verifyHearsOfAFailingPoolAndNotOfOneUnluckyRun() {
        Eval eval = app("one", NINETY).build();
        releases.promote(run(eval, 0), OWNER);
        run(eval, 2);
        assertThat(releases.verify(eval).reasons()).isEmpty();
        run(eval, 2);
        assertThat(releases.verify(eval).reasons()).singleElement().asString().contains("over all runs", "86.7%");
    }

    @Test
    void anOverriddenFailureMayBeSeenAgain() {
        Eval eval = app("one", NINETY).build();
        releases.promote(run(eval, 2), OVERRIDE);
        run(eval, 2);
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void verifyHearsOfALaterCriticalFailureUnderAnyName() {
        Eval eval = app("one", NINETY).build();
        releases.promote(run(eval, 0), OWNER);
        run(
                target(Eval.builder("probe"), "one")
                        .suite(suite(SuiteKind.CRITICAL, "s", Case.of("a", "0", "yes")))
                        .build(),
                1);
        assertThat(releases.verify(eval).reasons()).singleElement().asString().contains("1 critical failure");
    }

    @Test
    void verifyHearsOfAnotherModelUntilThatIsPromoted() {
        Eval eval = app("one", NINETY).build();
        releases.promote(run(eval, 0), OWNER);
        revision = "m-2";
        Run later = run(eval, 0);
        assertThat(releases.verify(eval).reasons()).singleElement().asString().contains("m-2");
        releases.promote(later, OWNER);
        assertThat(releases.verify(eval).reasons()).isEmpty();
    }

    @Test
    void aRevocationWithdrawsEveryPromotionOfTheBuild() {
        Eval eval = app("one", NINETY).build();
        releases.promote(run(eval, 0), OWNER);
        String run = releases.promote(run(eval, 0), OWNER).run();
        List<Promotion> revoked = releases.revoke(run, "on-call", "");
        assertThat(revoked).hasSize(2);
        assertThat(revoked.get(0).revocation().orElseThrow().head())
                .isEqualTo(releases.audit().head());
        assertThat(releases.verify(eval).isVerified()).isFalse();
    }

    @Test
    void onlyAFailureIsDismissedAndOnlyOnce() {
        Eval eval = app("one", NINETY).build();
        String passed = run(eval, 0).id();
        assertThatThrownBy(() -> releases.dismiss(passed, "me", "why")).hasMessageContaining("did not fail");
        String failed = run(eval, 9).id();
        releases.dismiss(failed, "me", "why");
        assertThatThrownBy(() -> releases.dismiss(failed, "me", "why")).hasMessageContaining("already");
    }

    @Test
    void aClockThatIsAheadDoesNotOwnLatest() {
        Eval eval = app("one", NINETY).build();
        at(NOW.plusSeconds(7200)).run(eval);
        Run last = trialgate.run(eval);
        assertThat(trialgate.find("latest").id()).isEqualTo(last.id());
        assertThat(last.started()).isEqualTo(NOW);
    }

    private Eval.Builder app(String build, Rule rule) {
        Case[] cases = IntStream.range(0, 10)
                .mapToObj(i -> Case.of("c" + i, String.valueOf(i), "yes"))
                .toArray(Case[]::new);
        return target(Eval.builder("demo"), build).suite(suite("s", cases)).rule(rule);
    }

    private Eval.Builder target(Eval.Builder eval, String build) {
        Model model = request -> {
            if (down) {
                throw Failure.environment("it is down").withoutRetry();
            }
            String answer = Integer.parseInt(request.messages().get(0).text()) < wrong ? "no" : "yes";
            return new Model.Reply(Message.of(Role.ASSISTANT, answer), Finish.COMPLETE, Usage.of(tokens, 0), revision);
        };
        return eval.target(model, Identity.of("git", build));
    }

    private Run run(Eval eval, int wrongAnswers) {
        wrong = wrongAnswers;
        return trialgate.run(eval);
    }

    private void assertRefused(Run run, Obstacle.Kind... kinds) {
        assertThatThrownBy(() -> releases.promote(run, OWNER))
                .isInstanceOfSatisfying(
                        PromotionRefusedException.class,
                        refusal -> assertThat(refusal.obstacles())
                                .extracting(Obstacle::kind)
                                .containsExactly(kinds));
    }

    private void delete(String name) {
        store.list(name).forEach(each -> delete(name + "/" + each));
        store.delete(name);
    }

    private Trialgate at(Instant time) {
        return Trialgate.builder()
                .store(store)
                .clock(Clock.fixed(time, ZoneOffset.UTC))
                .build();
    }
}
