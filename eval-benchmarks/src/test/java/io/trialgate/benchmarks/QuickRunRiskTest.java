package io.trialgate.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.trialgate.domain.Case;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.gate.Rule;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whole quick runs of 200 made-up cases, 16 trials at a time, in which only failures are slow. Each gate asks for 140 passes.
 * {@code -Drepeats=N} sets how many orders are tried.
 */
@Tag("simulation")
class QuickRunRiskTest {
    private static final int REPEATS = Integer.getInteger("repeats", 5);

    @ParameterizedTest
    @CsvSource({
        "false, 1, 140, 0, PASS",
        "false, 1, 139, 0, FAIL",
        "false, 2, 139, 0, FAIL",
        "false, 1, 139, 10, INCONCLUSIVE",
        "true,  1, 140, 0, PASS",
        "true,  1, 139, 0, FAIL"
    })
    void atAndJustUnderTheThreshold(boolean paired, int trials, int passes, int outages, Decision whole) {
        Rule rule = paired ? Rule.passRate().maxDrop(0.05) : Rule.passRate().atLeast(0.7);
        Multiset<Decision> decisions = EnumMultiset.create(Decision.class);
        for (int seed = 0; seed < REPEATS; seed++) {
            try (Trialgate trialgate = Trialgate.builder().build()) {
                RunOptions options = new RunOptions().quick(seed).concurrency(16);
                if (paired) {
                    options = options.baseline(
                            trialgate.run(eval(rule, trials, target(0, 150, 0)), new RunOptions().concurrency(16)));
                }
                decisions.add(trialgate
                        .run(eval(rule, trials, target(25, passes, outages)), options)
                        .decision());
            }
        }
        System.out.println(List.of(paired, trials, passes, outages) + ": " + decisions);

        assertThat(REPEATS - decisions.count(whole)).isLessThanOrEqualTo(1 + REPEATS / 100);
    }

    @Test
    void theSurveyCountsFewCallsFarFromTheThresholdAndNearlyAllAtIt() {
        for (QuickSurvey.Gate gate : QuickSurvey.Gate.values()) {
            assertThat(QuickSurvey.calls(gate, 300, 40, 1)).isLessThan(150);
            assertThat(QuickSurvey.calls(gate, 300, 70, 1)).isGreaterThan(280);
        }
    }

    /** From case {@code first} on, some cases pass and then some meet an outage. The others fail, slowly. */
    private static Target target(int first, int passes, int outages) {
        return Target.of(task -> {
            int place = Math.floorMod(Integer.parseInt(task.text()) - first, 200);
            if (place < passes) {
                return "yes";
            } else if (place < passes + outages) {
                throw Failure.environment("the service is down");
            }
            Thread.sleep(5);
            return "no";
        });
    }

    private static Eval eval(Rule rule, int trials, Target target) {
        List<Case> cases = IntStream.range(0, 200)
                .mapToObj(i -> Case.of("c" + i, Integer.toString(i), "yes"))
                .toList();
        return Eval.builder("risk")
                .target(target)
                .targetOptions(options -> options.retries(0))
                .suite(Suite.regression("s").cases(cases).trials(trials).grader(Graders.equalTo()))
                .rule(rule)
                .build();
    }
}
