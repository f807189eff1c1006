package io.trialgate.benchmarks;

import dev.cel.common.CelException;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One grade by each grader, including any parsing of the output and the reason for a fail, beside its plain call. */
@SuppressWarnings("NullAway.Init")
public class GraderBenchmark extends BenchmarkDefaults {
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
        "ranking",
        "tool_calls",
        "no_secrets",
        "expression"
    })
    public String type;

    @Param({"50", "500", "10000"})
    public int length;

    @Param({"true", "false"})
    public boolean passing;

    /** JMH varies the parameter whose name sorts last first, so the two of a pair run one after the other. */
    @Param({"grader", "plain"})
    public String way;

    private GraderSample sample;
    private ConfiguredGrader grader;
    private String output;
    private PlainCalls.@Nullable Check plain;

    @Setup
    public void prepare() throws CelException {
        sample = GraderSample.of(type, length, passing);
        output = sample.response().output().text();
        if (way.equals("plain")) {
            plain = PlainCalls.of(type, sample);
        } else {
            grader = ConfiguredGrader.of(sample.spec());
        }
    }

    @Benchmark
    public Object grade() throws InterruptedException, CelException {
        if (plain != null) {
            return plain.passes(output);
        }
        return grader.grade(new GradingInput(sample.testCase(), sample.response()));
    }
}
