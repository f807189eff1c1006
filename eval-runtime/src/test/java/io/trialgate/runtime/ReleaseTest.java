package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.suite;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.release.KnownRun;
import io.trialgate.domain.release.Obstacle;
import io.trialgate.domain.value.Difference;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.store.MemoryStore;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReleaseTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Instant LATER = NOW.plusSeconds(60);
    private static final Approval OWNER = Approval.by("release-owner");
    private static final Eval GOOD = draft(ECHO, suite("s", RIGHT, WRONG))
            .rule(Rule.passRate().atLeast(0.5))
            .build();
    private static final Eval STRICT = draft(ECHO, suite("s", RIGHT, WRONG)).build();

    private final MemoryStore store = new MemoryStore();
    private final Trialgate trialgate = at(NOW);
    private final Releases releases = trialgate.releases();

    @Test
    void aPromotionRecordsWhatWasAcceptedAndHoldsUntilRevoked() {
        Run run = trialgate.run(GOOD);
        assertThat(releases.verify(GOOD).isVerified()).isFalse();
        Promotion promotion = releases.promote(run, OWNER);
        assertThat(promotion.toValue().at("/accepted/s/failing/ids")).isEqualTo(Value.from(List.of("wrong")));
        assertThat(releases.verify(GOOD).requireVerified().approver()).isEqualTo("release-owner");
        assertThat(trialgate.find("promoted").id()).isEqualTo(run.id());

        releases.revoke(run.id(), "on-call", "an incident");
        assertThatThrownBy(releases.verify(GOOD)::requireVerified).hasMessageContaining("revoked by on-call");
        assertThatThrownBy(() -> trialgate.find("promoted")).hasMessageContaining("no promotion");
        assertThatThrownBy(() -> releases.revoke(run.id(), "on-call", ""))
                .hasMessageContaining("no promotion to revoke");
        assertThatThrownBy(() -> releases.promote(trialgate.run(GOOD), OWNER))
                .hasMessageContaining("this build was revoked by on-call");
        releases.promote(run, OWNER.override("it was a false alarm", LATER));
        assertThat(releases.verify(GOOD).isVerified()).isTrue();
    }

    @Test
    void anIdentityIsRefusedIfAnotherOfItsBuildsWasRevokedAtThatMoment() {
        Identity identity = Identity.of("git", "3f2a1c9");
        Run first = trialgate.run(draft(ECHO, suite("s", RIGHT))
                .tool(Tool.read("clock", "Tells the time.").with("result", "noon"))
                .build());
        releases.promote(first, OWNER);
        releases.promote(trialgate.run(draft(ECHO, suite("s", RIGHT)).build()), OWNER);
        assertThat(releases.verify(GOOD.name(), identity).isVerified()).isTrue();
        releases.revoke(first.id(), "on-call", "an incident");
        assertThat(releases.verify(GOOD.name(), identity).isVerified()).isFalse();
    }

    @Test
    void aReadbackNamesWhatDiffersAndKeepsEvalsApart() {
        releases.promote(trialgate.run(GOOD), OWNER);
        assertThat(releases.verify(draft(ECHO).target(ECHO, Identity.of("git", "other")))
                        .differences())
                .extracting(Difference::place)
                .containsExactly("identity.git");
        assertThat(releases.verify(Eval.builder("another").target(ECHO, Identity.of("git", "3f2a1c9")))
                        .isVerified())
                .isFalse();
    }

    @Test
    void anOverrideLapsesAndLeavesTheDecision() {
        Run run = trialgate.run(STRICT);
        assertRefused(run, OWNER, Obstacle.Kind.DECISION);
        assertThatThrownBy(() -> releases.promote(run, OWNER.override("hotfix", NOW)))
                .isInstanceOf(InvalidInputException.class);
        releases.promote(run, OWNER.override("hotfix", LATER));
        assertThat(at(LATER.minusMillis(1)).releases().verify(STRICT).isVerified())
                .isTrue();
        assertThat(at(LATER).releases().verify(STRICT).reasons().get(0)).contains("expired");
        assertThat(trialgate.find(run.id()).decision()).isEqualTo(Decision.FAIL);
    }

    @Test
    void everyCriticalFailureIsNamedHoweverManyThereAre() {
        Case[] cases = Evals.numbered(420);
        Run run = trialgate.run(Evals.eval(ECHO, suite(SuiteKind.CRITICAL, "s", cases)));
        Approval most = OWNER.override("known", LATER)
                .accept(IntStream.range(1, 60).mapToObj(i -> "c" + 7 * i).toArray(String[]::new));
        assertRefused(run, most, Obstacle.Kind.NOT_ACCEPTED, Obstacle.Kind.DECISION);
        assertThat(releases.promote(run, most.accept("s/c0"))
                        .toValue()
                        .get("accepted_critical")
                        .items())
                .hasSize(60);
    }

    @Test
    void aLaterFailureUnderOtherRulesCountsAndIsListed() {
        Run run = trialgate.run(GOOD);
        Run failed = at(LATER).run(STRICT);
        assertRefused(run, OWNER, Obstacle.Kind.EARLIER_FAILURE);
        assertThat(releases.lineage(releases.promote(run, OWNER.override("agreed", LATER))))
                .extracting(KnownRun::id)
                .containsExactly(failed.id());
    }

    @Test
    void noOverridePromotesWhatCannotBeRecognised() {
        assertRefused(
                trialgate.run(draft(ECHO, suite("s", RIGHT)).target(ECHO).build()),
                OWNER.override("please", LATER),
                Obstacle.Kind.UNRECOGNISABLE);
    }

    @Test
    void aJudgeWithNoCalibrationNeedsAnOverride() {
        Eval judged = draft(ECHO, suite("s", RIGHT).grader(Spec.type("asking")))
                .plugins(Plugins.installed().with(new JudgeTest.Asking()))
                .judge(request -> Model.Reply.of("pass"), Identity.of("model", "j"))
                .build();
        assertRefused(trialgate.run(judged), OWNER, Obstacle.Kind.UNCALIBRATED_JUDGE);
    }

    @Test
    void promotionsMadeAtOnceAllLandInOrder() {
        Run run = trialgate.run(GOOD);
        IntStream.range(0, 16).parallel().forEach(i -> at(NOW).releases().promote(run, Approval.by("p" + i)));
        assertThat(releases.promotions().stream().map(Promotion::approver).distinct())
                .hasSize(16);
        assertThat(releases.audit().problems()).isEmpty();
    }

    @Test
    void editingRemovingOrSwappingAnyRecordBehindAPromotionIsNoticed() {
        trialgate.run(STRICT);
        Run run = trialgate.run(GOOD, new RunOptions().baseline(trialgate.run(GOOD)));
        releases.promote(run, OWNER.override("agreed", LATER));
        List<String> names = blobs("")
                .filter(name -> !name.equals("store.json") && !name.matches("(builds|datasets)/.*|.*head.json"))
                .toList();
        for (String name : names) {
            byte[] kept = store.get(name).orElseThrow();
            byte[] other = names.stream()
                    .map(each -> store.get(each).orElseThrow())
                    .filter(each -> !Arrays.equals(each, kept))
                    .findFirst()
                    .orElseThrow();
            for (byte[] forged : Arrays.asList(null, other, (" " + new String(kept, UTF_8)).getBytes(UTF_8))) {
                store.delete(name);
                if (forged != null) {
                    store.put(name, forged);
                }
                assertThat(releases.audit().isIntact()).as(name).isFalse();
                assertThat(releases.verify(GOOD).isVerified()).as(name).isFalse();
            }
            store.delete(name);
            store.put(name, kept);
        }
        assertThat(names).hasSizeGreaterThan(20);
        assertThat(releases.audit().isIntact() && releases.verify(GOOD).isVerified())
                .isTrue();
    }

    @Test
    void aRowThatWasSlippedInIsNoticed() {
        Run run = trialgate.run(GOOD);
        store.put("runs/" + run.id() + "/rows/000000-0001-00000099.trials.jsonl", new byte[0]);
        assertRefused(run, OWNER, Obstacle.Kind.DAMAGED);
        assertThat(releases.audit().problems().get(0)).contains("added");
    }

    @Test
    void aHeadKeptElsewhereShowsThatTheChainWasCutShort() {
        Run run = trialgate.run(GOOD);
        String first = releases.promote(run, OWNER).head();
        releases.revoke(run.id(), "on-call", "");
        String second = releases.audit().head();
        assertThat(releases.audit(first).isIntact()).isTrue();
        store.delete("chain/0000000002.entry.json");
        assertThat(releases.verify(GOOD).isVerified()).isFalse();
        store.delete("chain/0000000002." + second + ".head.json");
        assertThat(releases.audit(second).problems().get(0)).contains("cut short");
    }

    @Test
    void anEmptyStoreVouchesForNothing() {
        assertThat(releases.audit().isIntact()).isFalse();
    }

    @Test
    void aRegradeRestsOnItsSourcesAndTheirFailuresAreRecorded() {
        Run failed = trialgate.run(STRICT);
        Eval lax = Evals.eval(ECHO, suite("s", RIGHT, Case.of("wrong", "no", "no")));
        Run first = trialgate.regrade(failed, lax);
        Run second = trialgate.regrade(first, lax);
        assertRefused(second, OWNER, Obstacle.Kind.EARLIER_FAILURE);
        releases.dismiss(failed.id(), "release-owner", "the key was wrong");
        Value record = releases.promote(second, OWNER).toValue();
        assertThat(record.at("/failed_runs/0/dismissed/reason").text()).isEqualTo("the key was wrong");
        assertThat(record.get("rests_on").items())
                .map(Value::text)
                .containsExactlyInAnyOrder(failed.id(), first.id(), second.id());
        assertThat(record.at("/failed_runs/0/run").text()).isEqualTo(failed.id());
        assertThat(record.at("/failed_runs/0/differs_in").items())
                .map(Value::text)
                .containsExactly("dataset");
    }

    @Test
    void aRegradeUnderAnotherNameShedsNoCriticalFailure() {
        trialgate.run(Evals.eval(ECHO, suite(SuiteKind.CRITICAL, "s", WRONG)));
        Eval renamed =
                Eval.builder("renamed").target(ECHO).suite(suite("s", RIGHT)).build();
        Run passed = trialgate.run(Evals.eval(ECHO, suite("s", RIGHT)));
        assertRefused(trialgate.regrade(passed, renamed), OWNER, Obstacle.Kind.CRITICAL_FAILURE);
    }

    @Test
    void makingAFailedSuiteACapabilitySuiteMovesTheGate() {
        Run failed = trialgate.run(Evals.eval(ECHO, suite("s", RIGHT), suite("t", WRONG)));
        Run passed = trialgate
                .regrade(failed, Evals.eval(ECHO, suite("s", RIGHT), suite(SuiteKind.CAPABILITY, "t", WRONG)))
                .requirePass();
        assertRefused(passed, OWNER, Obstacle.Kind.EARLIER_FAILURE);
    }

    @Test
    void noPromotionIsMadeThatCouldNotBeVerified() {
        Run failed = trialgate.run(STRICT);
        Run compared = trialgate.run(GOOD, new RunOptions().baseline(failed));
        store.put("runs/" + failed.id() + "/rows/000000-0001-00000099.trials.jsonl", new byte[0]);
        assertRefused(compared, OWNER.override("agreed", LATER), Obstacle.Kind.DAMAGED);
        releases.promote(trialgate.run(GOOD), OWNER.override("agreed", LATER));
        assertThat(releases.verify(GOOD).reasons()).isEmpty();
    }

    private Stream<String> blobs(String folder) {
        return store.list(folder).stream()
                .map(name -> folder.isEmpty() ? name : folder + "/" + name)
                .flatMap(name -> store.get(name).isPresent() ? Stream.of(name) : blobs(name));
    }

    private void assertRefused(Run run, Approval approval, Obstacle.Kind... kinds) {
        assertThatThrownBy(() -> releases.promote(run, approval))
                .isInstanceOfSatisfying(
                        PromotionRefusedException.class,
                        refusal -> assertThat(refusal.obstacles())
                                .extracting(Obstacle::kind)
                                .containsExactly(kinds));
        assertThat(releases.promotions()).isEmpty();
    }

    private Trialgate at(Instant time) {
        return Trialgate.builder()
                .store(store)
                .clock(Clock.fixed(time, ZoneOffset.UTC))
                .build();
    }
}
