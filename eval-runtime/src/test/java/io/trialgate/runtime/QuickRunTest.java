package io.trialgate.runtime;

import static io.trialgate.runtime.QuickApp.HALF;
import static io.trialgate.runtime.QuickApp.count;
import static io.trialgate.runtime.QuickApp.faq;
import static io.trialgate.runtime.QuickApp.quick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ObjectArrays;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Task;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Plugins;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickRunTest {
    private final Trialgate trialgate = Trialgate.builder().build();
    private final QuickApp app = new QuickApp();

    @Test
    void aSeedGivesTheOrder() {
        assertThat(orderOf(1)).isEqualTo(orderOf(1)).isNotEqualTo(orderOf(2)).hasSizeBetween(5, 100);
    }

    @Test
    void criticalCasesRunFirstAndOneFailureStopsTheRest() {
        Run run = trialgate.run(
                app.draft(Evals.suite("faq", ObjectArrays.concat(Evals.numbered(400), critical("no"))))
                        .rule(HALF)
                        .build(),
                quick(1));
        assertThat(app.asked).containsExactly("no");
        assertThatThrownBy(run::requirePass).hasMessageContaining("Stopped early, after 1 of 401 cases");
    }

    @Test
    void aCriticalCaseOfALaterStageRunsBeforeAnEarlierStageFails() {
        Eval eval = app.draft(
                        faq(),
                        Evals.suite("later", Case.of("last", "last"), critical("yes"))
                                .stage(2))
                .build();
        assertThat(trialgate.run(eval, quick(1)).decision()).isEqualTo(Decision.FAIL);
        assertThat(app.asked).startsWith("yes").doesNotContain("last");
    }

    @Test
    void aLaterStageRunsOnceTheEarlierOneIsSettled() {
        Eval eval = app.draft(Evals.suite("later", Case.of("last", "last")).stage(2), faq())
                .rule(HALF)
                .build();
        trialgate.run(eval, quick(1)).requirePass();
        assertThat(app.asked).endsWith("last").hasSizeLessThan(100);
    }

    @Test
    void aSuiteThatMustPassInFullStopsAtItsFirstFailure() {
        Run run = trialgate.run(app.draft(faq()).build(), quick(1));
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
        assertThat(count(run, Status.FAILED)).isOne();
    }

    @Test
    void aCaseRunsAllItsTrials() {
        trialgate.run(app.draft(faq().trials(3)).rule(HALF).build(), quick(1)).requirePass();
        assertThat(HashMultiset.create(app.asked).entrySet())
                .hasSizeLessThan(100)
                .allMatch(each -> each.getCount() == 3);
    }

    @Test
    void noResumeRepeatsACall() {
        Run early = trialgate.run(app.eval(), quick(1));
        int calls = app.asked.size();
        Run again = trialgate.resume(app.eval(), early, quick(2));
        assertThat(again.outcome().early())
                .isNotNull()
                .isEqualTo(early.outcome().early());
        assertThat(app.asked).hasSize(calls);
        assertThat(trialgate
                        .resume(app.eval(), again, new RunOptions())
                        .outcome()
                        .isEarly())
                .isFalse();
        assertThat(app.asked).hasSize(400).doesNotHaveDuplicates();
    }

    @Test
    void anInterruptedRunGoesOnInItsOrder() {
        List<String> whole = orderOf(1);
        app.answerer = task -> {
            if (app.asked.size() == 3) {
                Thread.currentThread().interrupt();
            }
            return task.text();
        };
        Run cut = trialgate.run(app.eval(), quick(1));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(cut.stopped()).isPresent();
        trialgate.resume(app.eval(), cut, quick(2)).requirePass();
        assertThat(app.asked.stream().distinct()).containsExactlyElementsOf(whole);
    }

    @Test
    void aDeadKeyDecidesNothing() {
        app.answerer = task -> {
            throw Failure.fatal("the key was refused");
        };
        Run run = trialgate.run(app.eval(), quick(1));
        assertThat(run.stopped()).isPresent();
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        app.answerer = Task::text;
        assertThat(trialgate
                        .resume(app.eval(), run, quick(1))
                        .requirePass()
                        .outcome()
                        .isEarly())
                .isTrue();
    }

    @Test
    void outagesThatHideEveryFailureGiveNoPass() {
        app.answerer = task -> {
            if (Integer.parseInt(task.text().substring(1)) % 7 == 0) {
                throw Failure.environment("the index is down");
            }
            return task.text();
        };
        Eval eval = app.draft(faq())
                .targetOption("retries", 0)
                .rule(Rule.passRate().atLeast(0.95))
                .build();
        assertThat(trialgate.run(eval, quick(1)).decision()).isEqualTo(Decision.INCONCLUSIVE);
    }

    @Test
    void aCostLimitBeforeTheRuleIsSettledGivesNoPass() {
        Suite judged = faq().grader("judge", "1", trial -> Grade.pass().withSpend(Spend.of(1, BigDecimal.ONE)));
        Eval eval = app.draft(judged).rule(HALF).build();
        Run run = trialgate.run(eval, quick(1).maxCost(BigDecimal.valueOf(3)));
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(run.outcome().isEarly()).isFalse();
        trialgate.resume(eval, run, quick(1)).requirePass();
        assertThat(app.asked).hasSizeLessThan(100).doesNotHaveDuplicates();
    }

    @Test
    void trialsThatWaitForPeopleSettleNothingUntilTheyAreLabelled() {
        Suite waiting = Suite.regression("s").cases(Evals.numbered(30)).grader(Reviewing.HUMAN);
        Run run = trialgate.run(app.draft(waiting).rule(HALF).build(), quick(1));
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        Reviewing.label(trialgate.reviews(run), new ReviewOptions("test"));
        assertThat(trialgate.gate(run).requirePass().outcome().isEarly()).isFalse();
    }

    @Test
    void recordedOutputsAreJudgedOnlyUntilTheRuleIsSettled(@TempDir Path folder) throws IOException {
        Path cases = Files.write(
                folder.resolve("cases.jsonl"),
                IntStream.range(0, 400)
                        .mapToObj(i -> "{\"input\": \"q" + i + "\", \"output\": \"pass\"}")
                        .toList());
        AtomicInteger judged = new AtomicInteger();
        Eval eval = Eval.builder("demo")
                .target(Spec.type("recorded"))
                .suite(Suite.regression("s").cases(cases).grader(Spec.type("asking")))
                .plugins(Plugins.installed().with(new JudgeTest.Asking()))
                .judge(
                        request -> {
                            judged.incrementAndGet();
                            return Model.Reply.of("pass");
                        },
                        Identity.of("model", "lenient"))
                .rule(HALF)
                .build();
        Run run = trialgate.run(eval, quick(1)).requirePass();
        assertThat(judged).hasValueBetween(5, 100);
        trialgate.resume(eval, run, new RunOptions()).requirePass();
        assertThat(judged).hasValue(400);
    }

    @Test
    void gateDecidesAnEarlyRunAsBefore() {
        Run run = trialgate.run(app.eval(), quick(1));
        assertThat(trialgate.gate(run).outcome()).isEqualTo(run.outcome());
    }

    @Test
    void aSuiteThatKeepsOnlyGradesIsDrawnAndResumed() {
        Eval eval = app.draft(faq().keepingOnlyGrades()).rule(HALF).build();
        Run run = trialgate.run(eval, quick(1)).requirePass();
        assertThat(run.outcome().isEarly()).isTrue();
        trialgate.resume(eval, run, new RunOptions()).requirePass();
        assertThat(app.asked).hasSize(400).doesNotHaveDuplicates();
    }

    @Test
    void aHoldoutIsDrawnOnlyIfItIsAskedFor() {
        Eval eval = app.draft(faq(), Evals.suite(SuiteKind.HOLDOUT, "unseen", Case.of("hidden", "hidden")))
                .rule(HALF)
                .build();
        assertThat(trialgate.run(eval, quick(1)).outcome().partial()).isTrue();
        assertThat(app.asked).doesNotContain("hidden");
        trialgate.run(eval, quick(1).holdout()).requirePass();
        assertThat(app.asked).contains("hidden");
        assertThat(trialgate.exposures()).hasSize(1);
    }

    @Test
    void aTrialThatWasLeftOutIsNoChange() {
        Run whole = trialgate.run(app.eval());
        Run early = trialgate.run(app.eval(), quick(1));
        for (Diff diff : List.of(trialgate.diff(whole, early), trialgate.diff(early, whole))) {
            Diff.Verdicts verdicts = diff.suites().get(0).verdicts();
            assertThat(verdicts.flipped()).isZero();
            assertThat(verdicts.trials()).isEqualTo(400 - count(early, Status.NOT_RUN));
        }
    }

    @Test
    void aQuickRunDoesNotHideThatASuiteIsSaturated() {
        Eval eval = app.draft(faq(), Evals.suite(SuiteKind.CAPABILITY, "new", Case.of("easy", "easy")))
                .rule(Rule.passRate().atLeast(0.5).suite("faq"))
                .build();
        CheckOptions runs = new CheckOptions().run(trialgate.run(eval)).run(trialgate.run(eval, quick(1)));
        assertThat(trialgate.check(eval, runs).findings())
                .extracting(Finding::check)
                .contains(Check.SATURATED_SUITE);
    }

    private static List<String> orderOf(long seed) {
        QuickApp fresh = new QuickApp();
        Evals.run(fresh.eval(), quick(seed)).requirePass();
        return List.copyOf(fresh.asked);
    }

    private static Case critical(String input) {
        return Case.builder()
                .id("vital")
                .input(input)
                .expected("yes")
                .critical()
                .build();
    }
}
