package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.Status;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.message.Message;
import io.trialgate.domain.message.Role;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Grader;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.Options;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Target;
import io.trialgate.ports.TrialView;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What the runtime does for any grader that asks a model. */
class JudgeTest {
    private static final Spec ASKING = Spec.type("asking");

    private final AtomicInteger calls = new AtomicInteger();
    private final Trialgate trialgate = Trialgate.builder().build();

    /** Passes on the reply "pass", and has the dimension "tone". */
    record Asking() implements GraderProvider {
        @Override
        public String type() {
            return "asking";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public Grader create(Options options) {
            Judge judge = options.judge();
            boolean paired = options.flag("paired", false);
            return new Grader() {
                @Override
                public Grade grade(TrialView trial) throws Failure, InterruptedException {
                    Value shown = paired ? trial.baselineOutput() : trial.actual();
                    String said = trial.ask(judge, Model.Request.of(List.of(Message.of(Role.USER, shown.text()))))
                            .text();
                    if (said.equals("unclear")) {
                        throw Failure.grader("no verdict");
                    }
                    return (said.equals("pass") ? Grade.pass() : Grade.fail(said))
                            .withDimensions(Map.of("tone", Grade.pass(0.5)));
                }

                @Override
                public List<String> dimensions() {
                    return List.of("tone");
                }
            };
        }
    }

    @Test
    void aFailedTrialSkipsItsJudgeUnlessARuleReadsItsScore() {
        Suite suite = suite("s", RIGHT, WRONG).grader(ASKING);
        assertThat(statuses(trialgate.run(judged(saying("pass"), suite).build())))
                .containsExactly("s/right PASSED", "s/wrong FAILED");
        assertThat(calls.getAndSet(0)).isOne();
        for (Rule rule : List.of(
                Rule.score().atLeast(0.1),
                Rule.passRate().atLeast(0.1).grader("asking"),
                Rule.score().atLeast(0.1).grader("asking.tone"))) {
            trialgate.run(judged(saying("pass"), suite).rule(rule).build());
            assertThat(calls.getAndSet(0)).as("%s", rule).isEqualTo(2);
        }
    }

    @Test
    void aJudgeThatNamesNoRevisionIsRecordedAsUnknown() {
        Run run = trialgate.run(judged(saying("pass"), one()).build());
        assertThat(trialgate.gate(run).judgeRevisions()).containsExactly("unknown");
        assertThat(run.modelRevisions()).isEmpty();
    }

    @Test
    void eachDimensionIsAMetric() {
        Run run = trialgate.run(judged(saying("pass"), one())
                .rule(Rule.score().atLeast(0.6).grader("asking.tone"))
                .build());
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(run.outcome()
                        .suites()
                        .get(0)
                        .byGrader()
                        .get("asking.tone")
                        .metric("score")
                        .orElseThrow()
                        .value())
                .isEqualTo(0.5);
    }

    @Test
    void anUnclearReplyIsPaidForAndNeverCached() {
        Eval unclear = Evals.draft(ECHO, one())
                .plugins(plugins(saying("unclear")))
                .judge(Spec.type("scripted").with("price", Map.of("input", 1_000_000, "output", 0)))
                .build();
        Run run = trialgate.run(unclear, new RunOptions().cache());
        assertThat(only(run).status()).isEqualTo(Status.GRADER_ERROR);
        assertThat(only(run).trial().grades().get(0).grade().spend().cost()).isEqualByComparingTo("3");
        trialgate.run(unclear, new RunOptions().cache());
        assertThat(calls).hasValue(2);
    }

    @Test
    void aVerdictIsCached() {
        Eval eval = judged(saying("pass"), one()).build();
        trialgate.run(eval, new RunOptions().cache());
        trialgate.run(eval, new RunOptions().cache()).requirePass();
        assertThat(calls).hasValue(1);
    }

    @Test
    void aSilentJudgeIsCutOffAndAskedAgain() {
        Model silentOnce = request -> {
            if (calls.incrementAndGet() == 1) {
                new CountDownLatch(1).await();
            }
            return Model.Reply.of("pass");
        };
        trialgate
                .run(Evals.draft(ECHO, one())
                        .plugins(plugins(silentOnce))
                        .judge(Spec.type("scripted").with("request_timeout", "200ms"))
                        .build())
                .requirePass();
        assertThat(calls).hasValue(2);
    }

    @Test
    void aDeadKeyStopsTheRunAndAResumeAsksOnlyTheJudge() {
        AtomicBoolean dead = new AtomicBoolean(true);
        Model judge = request -> {
            if (dead.get()) {
                throw Failure.fatal("bad key");
            }
            return Model.Reply.of("pass");
        };
        Eval eval = judged(judge, one())
                .target(Target.of(task -> calls.incrementAndGet()))
                .build();
        Run run = trialgate.run(eval);
        assertThat(run.stopped()).contains("the judge: bad key");
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        dead.set(false);
        trialgate.resume(eval, run, new RunOptions()).requirePass();
        assertThat(calls).hasValue(1);
    }

    @Test
    void theBaselinesOutputIsThereOnlyWithABaseline() {
        Suite paired = Suite.regression("s").cases(RIGHT).grader(ASKING.with("paired", true));
        Model echo = request -> Model.Reply.of(request.messages().get(0).text());
        Run first = trialgate.run(
                judged(echo, paired).target(Target.of(task -> "pass")).build());
        assertThat(only(first).cause()).contains("no baseline");
        trialgate
                .run(judged(echo, paired).build(), new RunOptions().baseline(first))
                .requirePass();
    }

    @Test
    void theJudgesModelIsTheEvaluatorsAndItsRetriesTheHarnesss() {
        Function<Spec, Manifest> manifest = judge -> trialgate
                .run(Evals.draft(ECHO, one())
                        .plugins(plugins(saying("pass")))
                        .judge(judge)
                        .build())
                .manifest();
        Spec plain = Spec.type("scripted");
        assertThat(manifest.apply(plain).differences(manifest.apply(plain.with("identity", Map.of("v", "2")))))
                .containsExactly("evaluator");
        assertThat(manifest.apply(plain).differences(manifest.apply(plain.with("retries", 1))))
                .containsExactly("harness");
    }

    @Test
    void whatCannotWorkIsRefused() {
        assertThatThrownBy(Evals.draft(ECHO, one()).plugins(plugins(saying("pass")))::build)
                .hasMessageContaining("give the eval a 'judge'");
        assertThatThrownBy(() ->
                        trialgate.run(judged(saying("pass"), one()).build(), new RunOptions().maxCost(BigDecimal.ONE)))
                .hasMessageContaining("the judge's price");
    }

    @Test
    void aVerdictThatWasGivenBeforeAnInterruptStands() {
        Model judge = request -> {
            if (calls.incrementAndGet() > 1) {
                throw new InterruptedException();
            }
            return Model.Reply.of("fail");
        };
        Run run = trialgate.run(
                judged(judge, one().grader(ASKING.with("name", "second"))).build());
        assertThat(run.stopped()).isPresent();
        assertThat(Evals.statuses(run)).containsExactly("s/right FAILED");
    }

    private Model saying(String text) {
        return request -> {
            calls.incrementAndGet();
            return Model.Reply.of(text).withUsage(Usage.of(3, 1));
        };
    }

    private static Suite one() {
        return Suite.regression("s").cases(RIGHT).grader(ASKING);
    }

    private static Plugins plugins(Model model) {
        return Plugins.installed().with(new Asking()).with(new ScriptedModels.Provided(model));
    }

    private static Eval.Builder judged(Model judge, Suite suite) {
        return Evals.draft(ECHO, suite).plugins(plugins(judge)).judge(judge, Identity.of("model", "j"));
    }
}
