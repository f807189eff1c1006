package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import org.junit.jupiter.api.Test;

class SelectionTest {
    @Test
    void aFilterTakesEverySuiteThatItNamesAndRefusesAnUnknownOne() {
        Run run = Evals.run(Evals.ECHO, Evals.suite("one", Evals.RIGHT), Evals.suite("two", Evals.RIGHT));

        assertThat(run.trials(new TrialFilter().suite("one").suite("two"))).hasSize(2);
        assertThatThrownBy(() -> run.trials(new TrialFilter().suite("ones")))
                .hasMessageContaining("did you mean 'one'");
    }

    private static final Case VITAL =
            Case.builder().id("vital").input("yes").expected("yes").critical().build();

    @Test
    void aFailedStageCutsLaterOnesButForTheirCriticalCases() {
        Run run = run(ECHO, suite("late", RIGHT, VITAL).with("stage", 2), suite("early", WRONG));
        assertThat(statuses(run)).containsExactly("late/right NOT_RUN", "late/vital PASSED", "early/wrong FAILED");
        assertThat(run.decision()).isEqualTo(Decision.FAIL);
    }

    @Test
    void aStageThatMeetsItsRuleCutsNothing() {
        Eval eval = draft(
                        ECHO, suite("early", RIGHT, WRONG), suite("late", RIGHT).with("stage", 2))
                .rule(Rule.passRate().atLeast(0.5))
                .build();
        assertThat(statuses(run(eval, new RunOptions()).requirePass())).contains("late/right PASSED");
    }

    @Test
    void choosingASuiteSkipsNothingCritical() {
        Eval eval = eval(ECHO, suite("a", RIGHT), suite("b", WRONG, VITAL), suite(SuiteKind.CRITICAL, "safety", WRONG));
        Run run = run(eval, new RunOptions().suite("a"));
        assertThat(statuses(run)).containsExactly("a/right PASSED", "b/vital PASSED", "safety/wrong FAILED");
        assertThat(run.outcome().partial()).isTrue();
        assertThat(run.outcome().criticalFailures()).isEqualTo(1);
        assertThat(run.manifest()).isEqualTo(run(eval, new RunOptions()).manifest());
    }

    @Test
    void aHoldoutRunsOnlyWhenAskedFor() {
        Eval eval = eval(ECHO, suite("faq", RIGHT), suite(SuiteKind.HOLDOUT, "unseen", WRONG));
        Run without = run(eval, new RunOptions());
        assertThat(statuses(without)).containsExactly("faq/right PASSED");
        assertThat(without.outcome().partial()).isTrue();
        Run with = run(eval, new RunOptions().holdout());
        assertThat(statuses(with)).contains("unseen/wrong FAILED");
        assertThat(with.outcome().partial()).isFalse();
        assertThatThrownBy(() -> run(eval, new RunOptions().suite("unseen"))).hasMessageContaining("--holdout");
    }

    @Test
    void aRetiredCaseIsNotRun() {
        Case retired = Case.builder()
                .input("no")
                .expected("yes")
                .governance(Governance.retired("obsolete"))
                .build();
        assertThat(statuses(run(ECHO, suite("faq", RIGHT, retired)))).containsExactly("faq/right PASSED");
        assertThatThrownBy(() -> run(ECHO, suite("faq", retired)))
                .hasMessageContaining("no cases that are not retired");
    }
}
