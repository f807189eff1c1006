package io.trialgate.runtime;

import static io.trialgate.runtime.ScriptedModels.draft;
import static io.trialgate.runtime.ScriptedModels.figures;
import static io.trialgate.runtime.ScriptedModels.metric;
import static io.trialgate.runtime.ScriptedModels.questions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Spend;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Usage;
import io.trialgate.domain.gate.Decision;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CostTest {
    private static final Map<String, Integer> PRICE = Map.of("input", 1, "output", 1);
    private static final Model COSTS_ONE = request -> Model.Reply.of("yes").withUsage(Usage.of(600_000, 400_000));

    @Test
    void aLimitHoldsAtAnyConcurrencyAndAcrossAResume() {
        Eval eval =
                draft(COSTS_ONE, questions(100)).targetOption("price", PRICE).build();
        Trialgate trialgate = Trialgate.builder().build();
        Run run = trialgate.run(eval, new RunOptions().concurrency(64).maxCost(BigDecimal.TEN));
        assertThat(metric(run, "cost")).isEqualTo(10);
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        Run more = trialgate.resume(eval, run, new RunOptions().maxCost(BigDecimal.valueOf(15)));
        assertThat(figures(more).count(Status.PASSED)).isEqualTo(15);
    }

    @Test
    void aLimitCountsTheJudgesOfCachedReplies() {
        Suite judged = questions(9).grader("judge", "1", trial -> Grade.pass().withSpend(Spend.of(1, BigDecimal.ONE)));
        Eval eval = draft(COSTS_ONE, judged).targetOption("price", PRICE).build();
        Trialgate trialgate = Trialgate.builder().build();
        trialgate.run(eval, new RunOptions().cache());
        Run again = trialgate.run(eval, new RunOptions().cache().maxCost(BigDecimal.valueOf(4)));
        assertThat(figures(again).count(Status.PASSED)).isEqualTo(4);
    }

    @Test
    void aLimitSkipsNoCriticalCase() {
        Eval eval = draft(COSTS_ONE, questions(3), Evals.suite(SuiteKind.CRITICAL, "safety", Evals.RIGHT))
                .targetOption("price", PRICE)
                .build();
        assertThat(Evals.statuses(Evals.run(eval, new RunOptions().maxCost(BigDecimal.ZERO))))
                .containsExactly("s/c0 NOT_RUN", "s/c1 NOT_RUN", "s/c2 NOT_RUN", "safety/right PASSED");
    }

    @Test
    void aLimitThatCannotBeKeptIsNotIgnored() {
        RunOptions limited = new RunOptions().maxCost(BigDecimal.TEN);
        assertThatThrownBy(() -> Evals.run(draft(COSTS_ONE, questions(5)).build(), limited))
                .hasMessageContaining("price");
        Run silent = Evals.run(
                draft(request -> Model.Reply.of("yes"), questions(5))
                        .targetOption("price", PRICE)
                        .build(),
                limited);
        assertThat(figures(silent).count(Status.NOT_RUN)).isEqualTo(4);
    }

    @Test
    void costIsSplitByWhoSpentIt() {
        Target target =
                Target.of(task -> Response.of("yes").withUsage(new Usage(1, 0, 1, BigDecimal.ONE, BigDecimal.TEN)));
        Run run = Evals.run(
                target,
                questions(1)
                        .grader("judge", "1", trial -> Grade.pass().withSpend(Spend.of(5, BigDecimal.valueOf(100)))));
        assertThat(Stream.of("cost", "cost_target", "cost_tools", "cost_judge").map(name -> metric(run, name)))
                .containsExactly(111.0, 1.0, 10.0, 100.0);
    }
}
