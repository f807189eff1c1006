package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.draft;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Model;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DiffTest {
    private final Trialgate trialgate = Trialgate.builder().build();

    @Test
    void itNamesCasesOptionsThresholdsAndFlips() {
        Run before = trialgate.run(draft(ECHO, suite("s", RIGHT, WRONG, Case.of("old", "a", "a")))
                .rule(Rule.passRate().atLeast(0.5))
                .build());
        Suite now = Suite.regression("s")
                .cases(Case.of("new", "b", "b"), Case.of("wrong", "no", "NO"), RIGHT)
                .grader(Graders.equalTo().with("ignore_case", true));
        Run after = trialgate.run(
                draft(ECHO, now).rule(Rule.passRate().atLeast(0.9)).build());
        Diff diff = trialgate.diff(before, after);
        assertThat(diff.settings())
                .map(Diff.Edit::place)
                .contains("evaluator.suites.s.graders.equals.ignore_case", "gate.pass_rate.min");
        Diff.SuiteDiff suite = diff.suites().get(0);
        assertThat(suite.cases())
                .map(each -> each.id() + " " + each.kind())
                .containsExactly("new ADDED", "wrong CHANGED", "old REMOVED");
        assertThat(suite.cases().get(1).fields())
                .containsExactly(new Diff.Edit("expected", Value.of("yes"), Value.of("NO"), List.of()));
        assertThat(suite.flips())
                .containsExactly(new Diff.Flip("wrong", 1, Status.FAILED, Status.PASSED, List.of("equals")));
        assertThat(suite.graders()).containsEntry("equals", new Diff.Verdicts(2, 1L, 2L, 0, 1, 0));
        Diff.SuiteDiff brief = trialgate.diff(before, after, 1).suites().get(0);
        assertThat(brief.cases()).hasSize(1);
        assertThat(brief.caseCounts()).isEqualTo(suite.caseCounts());
    }

    @Test
    void aPromptDiffersByLines() {
        Function<String, Run> run =
                system -> trialgate.run(ScriptedModels.draft(request -> Model.Reply.of("yes"), suite("s", RIGHT))
                        .targetOption("system", system)
                        .build());
        assertThat(trialgate.diff(run.apply("a\nb\nc"), run.apply("a\nB\nc")).settings())
                .flatMap(Diff.Edit::lines)
                .containsExactly(new Diff.Line(false, 2, "b"), new Diff.Line(true, 2, "B"));
    }

    @Test
    void withheldTextStaysWithheld() {
        Function<String, Run> run = secret -> trialgate.run(
                eval(
                        ECHO,
                        suite(SuiteKind.HOLDOUT, "h", Case.of("a", Map.of(secret, 1), secret))
                                .grader(Graders.contains().with("value", secret)),
                        suite(
                                "r",
                                Case.builder()
                                        .id("b")
                                        .input(secret)
                                        .expected(secret)
                                        .governance(new Governance(
                                                null,
                                                null,
                                                null,
                                                "restricted",
                                                null,
                                                null,
                                                null,
                                                AcceptedFindings.NONE))
                                        .build())),
                new RunOptions().holdout());
        assertThat(trialgate
                        .diff(run.apply("marker1"), run.apply("marker2"))
                        .toValue()
                        .toString())
                .contains("\"input\"", "\"expected\"")
                .doesNotContain("marker");
    }
}
