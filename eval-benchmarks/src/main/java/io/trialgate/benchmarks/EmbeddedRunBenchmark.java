package io.trialgate.benchmarks;

import io.trialgate.domain.Case;
import io.trialgate.domain.Task;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Trialgate;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;

/** Builds and runs an eval in memory through the Java API, with a target that takes no time. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class EmbeddedRunBenchmark extends BenchmarkDefaults {
    @Param({"10", "1000", "100000"})
    public int cases;

    @Benchmark
    public Run run() {
        Suite suite = Suite.regression("s")
                .grader(Graders.contains())
                .cases(IntStream.range(0, cases)
                        .mapToObj(i -> Case.of("c" + i, "Repeat the number " + i, "number " + i))
                        .toList());
        try (Trialgate trialgate = Trialgate.builder().build()) {
            return trialgate
                    .run(Eval.builder("benchmark")
                            .target(Target.of(Task::text))
                            .suite(suite)
                            .build())
                    .requirePass();
        }
    }
}
