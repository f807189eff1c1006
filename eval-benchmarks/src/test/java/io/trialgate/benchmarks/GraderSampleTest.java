package io.trialgate.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.trialgate.domain.Grade;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.Plugins;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Param;

class GraderSampleTest {
    /** Their time is that of the user's program or environment, or of a model or a person, or they compare two numbers. */
    private static final Set<String> NOT_OURS_TO_TIME =
            Set.of("command", "human", "same_state", "semantic", "latency", "cost", "todo");

    @Test
    void everyGraderAndItsPlainCallPassOneSampleAndFailTheOther() throws Exception {
        String[] types = GraderBenchmark.class
                .getField("type")
                .getAnnotation(Param.class)
                .value();
        assertThat(Sets.difference(Plugins.installed().types(GraderProvider.class), NOT_OURS_TO_TIME))
                .containsExactlyInAnyOrder(types);
        for (String type : types) {
            for (int length : new int[] {50, 500, 2_000}) {
                assertBothGive(Grade.Verdict.PASS, type, GraderSample.of(type, length, true));
                assertBothGive(Grade.Verdict.FAIL, type, GraderSample.of(type, length, false));
            }
        }
    }

    private static void assertBothGive(Grade.Verdict verdict, String type, GraderSample sample) throws Exception {
        Grade grade = ConfiguredGrader.of(sample.spec()).grade(new GradingInput(sample.testCase(), sample.response()));
        assertThat(grade.verdict()).as(type).isEqualTo(verdict);
        assertThat(PlainCalls.of(type, sample).passes(sample.response().output().text()))
                .as(type)
                .isEqualTo(grade.passed());
    }
}
