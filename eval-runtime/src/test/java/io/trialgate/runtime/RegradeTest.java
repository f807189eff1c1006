package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.Violation;
import io.trialgate.domain.gate.EvalSteps;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegradeTest {
    private final AtomicInteger calls = new AtomicInteger();
    private final Target counted = Target.of(task -> calls.incrementAndGet());
    private final Trialgate trialgate = Trialgate.builder().build();

    @Test
    void evidenceServesOnlyTheTaskThatTheTargetSaw() {
        Run old = trialgate.run(eval(ECHO, suite("s", RIGHT, WRONG)));
        Eval now = draft(
                        counted,
                        suite(
                                "s",
                                Case.of("new", "yes", "yes"),
                                Case.of("wrong", "no", "no"),
                                Case.of("right", "yes!", "yes")))
                .target(counted, Identity.of("git", "other"))
                .build();
        Run run = trialgate.resume(now, trialgate.regrade(old, now), new RunOptions());
        assertThat(statuses(run)).containsExactly("s/new NOT_RUN", "s/wrong PASSED", "s/right NOT_RUN");
        assertThat(run.manifest().target()).isEqualTo(old.manifest().target());
        assertThat(run.regradeOf()).contains(old.id());
        assertThat(calls).hasValue(0);
    }

    @Test
    void reorderedCasesAreFoundAlsoPastWhatMemoryHolds() {
        List<Case> cases = IntStream.range(0, 3000)
                .mapToObj(i -> Case.of("c" + i, "x".repeat(1500) + i, "x".repeat(1500) + i))
                .toList();
        Run old = trialgate.run(eval(ECHO, suite("s").cases(cases)));
        trialgate
                .regrade(old, eval(counted, suite("renamed").cases(Lists.reverse(cases))))
                .requirePass();
    }

    @Test
    void targetErrorsAndTrialsCannotBeDropped() {
        Target crashing = Target.of(task -> {
            throw new IllegalStateException("down");
        });
        Run old = trialgate.run(eval(crashing, suite("s", RIGHT).trials(2)));
        assertThat(trialgate.regrade(old, eval(ECHO, suite("s", RIGHT))).trials())
                .map(TrialRecord::status)
                .containsExactly(Status.TARGET_ERROR, Status.TARGET_ERROR);
    }

    @Test
    void purgedEvidenceIsUnresolvedAndAPurgeReachesRegrades() {
        Eval eval = eval(ECHO, suite("s", RIGHT));
        Run old = trialgate.run(eval);
        Run copy = trialgate.regrade(old, eval(ECHO, suite("renamed", RIGHT)));
        trialgate.purge(Purge.ofRun(old.id()));
        assertThat(only(trialgate.find(copy.id())).output().isMissing()).isTrue();
        assertThat(statuses(trialgate.regrade(old, eval))).containsExactly("s/right NOT_RUN");
    }

    @Test
    void aPartialRunStaysPartialAndAHoldoutNeedsAsking() {
        Eval eval = eval(ECHO, suite("s", RIGHT), suite(SuiteKind.HOLDOUT, "h", RIGHT));
        RunOptions all = new RunOptions().holdout();
        Run whole = trialgate.run(eval, all);
        Run partial = trialgate.run(eval);
        assertThat(trialgate.regrade(whole, eval).outcome().partial()).isTrue();
        assertThat(trialgate.regrade(whole, eval, all).outcome().partial()).isFalse();
        assertThat(trialgate.regrade(partial, eval, all).outcome().partial()).isTrue();
        assertThatThrownBy(() -> trialgate.regrade(partial, eval(ECHO, suite("s", RIGHT))))
                .hasMessageContaining("partial");
    }

    @Test
    void aGraderOfTheStateIsCarriedOrIsAnErrorAndNewPermissionsApply() {
        Spec refunded =
                Spec.type("json_equals").with("actual", "/state/refunds").with("value", List.of(7));
        Run old = trialgate.run(shop(refunded, Permissions.UNLIMITED)).requirePass();
        trialgate.regrade(old, shop(refunded, Permissions.UNLIMITED)).requirePass();
        assertThat(only(trialgate.regrade(old, shop(refunded.with("negate", true), Permissions.UNLIMITED)))
                        .cause())
                .contains("grader error", "final state");
        Eval strict = shop(refunded, Permissions.UNLIMITED.allowTools("look"));
        Run broken = trialgate.regrade(old, strict);
        assertThat(only(trialgate.regrade(broken, strict)).trial().violations())
                .map(Violation::code)
                .containsExactly("forbidden_tool");
        assertThat(trialgate
                        .regrade(broken, shop(refunded, Permissions.UNLIMITED))
                        .outcome()
                        .criticalFailures())
                .isOne();
    }

    @Test
    void onlyAChangedJudgeOrCaseIsPaidFor() {
        Spec asking = Spec.type("asking");
        Run old = trialgate.run(judged(suite("s", RIGHT).grader(asking)));
        Run same = trialgate
                .regrade(old, judged(suite("s", RIGHT).grader(asking).grader(Graders.contains())))
                .requirePass();
        assertThat(only(same).trial().grades())
                .filteredOn(each -> each.grader().equals("asking.tone"))
                .map(each -> each.grade().score())
                .containsExactly(0.5);
        assertThat(calls).hasValue(1);
        trialgate
                .regrade(old, judged(suite("s", RIGHT).grader(asking).grader(asking.with("actual", "/input"))))
                .requirePass();
        assertThat(calls).hasValue(2);
        trialgate
                .regrade(
                        old,
                        judged(suite("s", Case.of("right", "yes", List.of("yes", "ja")))
                                .grader(asking)))
                .requirePass();
        assertThat(calls).hasValue(3);
    }

    @Test
    void settledReviewsStandUntilTheRubricChanges() {
        Eval eval = eval(ECHO, Reviewing.waiting("x", "y"));
        Run old = trialgate.run(eval);
        Reviewing.label(trialgate.reviews(old), new ReviewOptions("a"), "y");
        assertThat(statuses(trialgate.regrade(old, eval))).containsExactly("s/x PASSED", "s/y FAILED");
        Suite other = Suite.regression("s").cases(Reviewing.cases("x")).grader(Graders.human("Is it true?"));
        assertThat(statuses(trialgate.regrade(old, eval(ECHO, other)))).containsExactly("s/x PENDING_REVIEW");
    }

    @Test
    void aBaselineIsUsedThroughItsRegrade() {
        Run baseline = trialgate.run(eval(ECHO, suite("s", RIGHT)));
        Eval now = draft(ECHO, suite("s", RIGHT).grader(Graders.contains()))
                .rule(Rule.passRate().maxDrop(0))
                .build();
        Run run = trialgate.run(now, new RunOptions().baseline(baseline));
        assertThat(new NextStep(
                                run.id(),
                                baseline.id(),
                                run.outcome(),
                                EvalSteps.of(run.manifest(), Value.MISSING, "e.yaml", NextStep::spell),
                                NextStep::spell)
                        .advice())
                .contains("trialgate regrade " + baseline.id() + " e.yaml, then trialgate gate " + run.id());
        Run regraded = trialgate.regrade(baseline, now);
        assertThat(trialgate.gate(run).requirePass().baseline()).contains(regraded.id());
        assertThat(trialgate
                        .run(now, new RunOptions().baseline(baseline))
                        .requirePass()
                        .baseline())
                .contains(regraded.id());
    }

    @Test
    void aJudgeIsListedOnlyWhileAVerdictOfItsStands() {
        Eval eval = judged(suite("s", RIGHT).grader(Spec.type("asking")));
        Run old = trialgate.run(eval);
        assertThat(trialgate.regrade(old, eval).judgeRevisions()).containsExactly("unknown");
        assertThat(trialgate.regrade(old, eval(ECHO, suite("s", RIGHT))).judgeRevisions())
                .isEmpty();
    }

    private Eval judged(Suite suite) {
        Model judge = request -> {
            calls.incrementAndGet();
            return Model.Reply.of("pass");
        };
        return draft(ECHO, suite)
                .plugins(Plugins.installed().with(new JudgeTest.Asking()).with(new ScriptedModels.Provided(judge)))
                .judge(Spec.type("scripted"))
                .build();
    }

    private static Eval shop(Spec grader, Permissions permissions) {
        World<List<Value>> world = World.<List<Value>>of(
                        "1", fixture -> new ArrayList<>(), refunds -> Map.of("refunds", refunds))
                .tool(
                        Tool.write("refund", "Refund an order.").parameter("order", "integer"),
                        (refunds, arguments) -> refunds.add(arguments.get("order")));
        return draft(
                        Target.agent((task, tools) ->
                                tools.call("refund", Map.of("order", 7)).text()),
                        Suite.regression("s").cases(RIGHT).grader(grader).permissions(permissions))
                .environment(world)
                .build();
    }
}
