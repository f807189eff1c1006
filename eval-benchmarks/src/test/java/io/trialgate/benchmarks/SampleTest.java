package io.trialgate.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.trialgate.domain.Grade;
import io.trialgate.ports.GraderProvider;
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Subject;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Param;

class SampleTest {
    /** Its time is that of the user's program. */
    private static final Set<String> NOT_OURS_TO_TIME = Set.of("command");

    @Test
    void everyGraderHasASampleThatPassesAndOneThatFails() throws Exception {
        String[] types = GraderBenchmark.class
                .getField("type")
                .getAnnotation(Param.class)
                .value();
        assertThat(Sets.difference(Plugins.installed().types(GraderProvider.class), NOT_OURS_TO_TIME))
                .containsExactlyInAnyOrder(types);
        for (String type : types) {
            for (int length : new int[] {50, 500, 10_000}) {
                assertThat(verdict(Sample.of(type, length, true))).as(type).isEqualTo(Grade.Verdict.PASS);
                assertThat(verdict(Sample.of(type, length, false))).as(type).isEqualTo(Grade.Verdict.FAIL);
            }
        }
    }

    private static Grade.Verdict verdict(Sample sample) throws InterruptedException {
        return NamedGrader.of(sample.spec())
                .grade(new Subject(sample.testCase(), sample.response()))
                .verdict();
    }
}
