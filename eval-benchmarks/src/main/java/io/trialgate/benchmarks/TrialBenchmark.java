package io.trialgate.benchmarks;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Json;
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.Subject;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/** Five graders on one passing JSON output of about 450 characters, as a typical suite has. */
public class TrialBenchmark extends Measured {
    private final Value order = Sample.order(400, Value.of(12.5));
    private final Case testCase = Case.of("q", Json.write(order));
    private final Response response = Response.of(Json.write(order));
    private final List<NamedGrader> graders = Stream.of(
                    Graders.equalTo(),
                    Graders.contains("total"),
                    Graders.regex("12\\.\\d"),
                    Graders.jsonSchema(Sample.SCHEMA),
                    Graders.levenshtein(10))
            .map(NamedGrader::of)
            .toList();

    @Benchmark
    public boolean fiveGraders() throws InterruptedException {
        Subject subject = new Subject(testCase, response);
        boolean passed = true;
        for (NamedGrader grader : graders) {
            passed &= grader.grade(subject).passed();
        }
        return passed;
    }
}
