package io.trialgate.benchmarks;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/** Five graders on one passing JSON output of about 450 characters, as a typical suite has. */
public class TrialBenchmark extends BenchmarkDefaults {
    private final Value order = GraderSample.order(400, Value.of(12.5));
    private final Case testCase = Case.of("q", Json.write(order));
    private final Response response = Response.of(Json.write(order));
    private final List<ConfiguredGrader> graders = Stream.of(
                    Graders.equalTo(),
                    Graders.contains("total"),
                    Graders.regex("12\\.\\d"),
                    Graders.jsonSchema(GraderSample.SCHEMA),
                    Graders.levenshtein(10))
            .map(ConfiguredGrader::of)
            .toList();

    @Benchmark
    public boolean fiveGraders() throws InterruptedException {
        GradingInput subject = new GradingInput(testCase, response);
        boolean passed = true;
        for (ConfiguredGrader grader : graders) {
            passed &= grader.grade(subject).passed();
        }
        return passed;
    }
}
