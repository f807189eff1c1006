package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import io.trialgate.domain.Grade;
import io.trialgate.ports.NamedGrader;
import io.trialgate.ports.Subject;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One grade by each grader, including any parsing of the output and the reason for a fail. */
@SuppressWarnings("NullAway.Init")
public class GraderBenchmark extends Measured {
    @Param({
        "equals",
        "contains",
        "regex",
        "number",
        "choice",
        "json_equals",
        "json_schema",
        "levenshtein",
        "token_f1",
        "rouge",
        "set",
        "citations",
        "tool_calls",
        "no_secrets",
        "expression"
    })
    public String type;

    @Param({"50", "500", "10000"})
    public int length;

    @Param({"true", "false"})
    public boolean passing;

    private Sample sample;
    private NamedGrader grader;

    @Setup
    public void prepare() throws InterruptedException {
        sample = Sample.of(type, length, passing);
        grader = NamedGrader.of(sample.spec());
        Grade grade = grade();
        checkState(grade.isResolved() && grade.passed() == passing, "the sample gave %s", grade);
    }

    @Benchmark
    public Grade grade() throws InterruptedException {
        return grader.grade(new Subject(sample.testCase(), sample.response()));
    }
}
