package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.release.ReleaseFacts;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.InvalidInputException;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What is fixed before a run, and what its approver is shown. */
class ApprovalTest {
    private final Trialgate trialgate = Trialgate.builder().build();

    @Test
    void anApprovedManifestLetsOnlyTheTargetDiffer() {
        RunOptions pinned = new RunOptions()
                .manifest(trialgate
                        .run(eval("one", suite("s", Evals.RIGHT)).build())
                        .manifest());

        trialgate.run(eval("two", suite("s", Evals.RIGHT)).build(), pinned).requirePass();
        Map.of(
                        "dataset",
                        eval("two", suite("s", Evals.RIGHT, Evals.WRONG)),
                        "evaluator",
                        eval("two", suite("s", Evals.RIGHT).grader(Graders.contains())),
                        "gate",
                        eval("two", suite("s", Evals.RIGHT))
                                .rule(Rule.passRate().atLeast(0.1)),
                        "harness.suites.s.trials",
                        eval("two", suite("s", Evals.RIGHT).trials(2)))
                .forEach((place, eval) -> assertThatThrownBy(() -> trialgate.run(eval.build(), pinned))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(place));
        assertThat(trialgate.runs()).hasSize(2);
    }

    @Test
    void theWithheldGradersOfAHoldoutAreApprovedToo() {
        Function<String, Eval> hiding = answer -> eval(
                        "one",
                        Suite.of(SuiteKind.HOLDOUT, "h")
                                .cases(Evals.RIGHT)
                                .grader(Graders.contains().with("value", answer)))
                .build();
        RunOptions pinned = new RunOptions()
                .holdout()
                .manifest(trialgate
                        .run(hiding.apply("yes"), new RunOptions().holdout())
                        .manifest());

        trialgate.run(hiding.apply("yes"), pinned).requirePass();
        assertThatThrownBy(() -> trialgate.run(hiding.apply("ye"), pinned)).hasMessageContaining("evaluator.suites.h");
    }

    @Test
    void aPromotionSaysWhatIsMadeUpMissingAndOnlyStatedAndWhoChangedACase() {
        Case other = Case.of("other", "a", "a");
        Case edited = Case.of("right", "ja", "ja");
        trialgate
                .releases()
                .promote(
                        trialgate.run(
                                eval("one", suite("s", Evals.RIGHT, other)).build()),
                        Approval.by("release-owner"));
        Run first = runAs("first-author", suite("s", edited, other));
        Run last = runAs("second-author", suite("s", edited).with("provenance", Map.of("synthetic", true)));

        ReleaseFacts facts =
                trialgate.releases().promote(last, Approval.by("release-owner")).facts();

        assertThat(facts.syntheticSuites()).containsExactly("s");
        assertThat(facts.missingKinds()).contains("critical", "holdout").doesNotContain("regression");
        assertThat(facts.observed()).isEmpty();
        assertThat(facts.stated()).containsExactly("git=second-author");
        assertThat(facts.caseChanges())
                .satisfiesExactly(
                        change -> assertThat(change)
                                .startsWith("s/right was changed; first run by first-author")
                                .endsWith(first.id()),
                        change -> assertThat(change)
                                .startsWith("s/other was removed; first run by second-author")
                                .endsWith(last.id()));
    }

    private Run runAs(String person, Suite suite) {
        return trialgate.run(
                eval(person, suite).variables(Map.of("GITHUB_ACTOR", person)).build());
    }

    private static Eval.Builder eval(String build, Suite suite) {
        return Eval.builder("demo")
                .target(Evals.ECHO, Identity.of("git", build))
                .suite(suite);
    }
}
