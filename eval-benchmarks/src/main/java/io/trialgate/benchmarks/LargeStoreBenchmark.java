package io.trialgate.benchmarks;

import io.trialgate.runtime.Approval;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Lists a store, and reads a target back, where every run is of that target and the newest is promoted. */
@Measurement(iterations = 5)
public class LargeStoreBenchmark extends WholeProcess {
    @Param({"10", "10000"})
    public int runs;

    @Setup
    public void fillStore() throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("eval.yaml"), """
                {name: benchmark, target: {type: recorded, identity: {git: benchmark}},
                 suites: [{name: s, graders: [equals], cases: [{input: q, expected: a, output: a}]}]}""");
        Eval eval = Eval.from(folder.resolve("eval.yaml")).build();
        try (Trialgate trialgate =
                Trialgate.builder().store(folder.resolve("kept")).build()) {
            IntStream.range(1, runs).parallel().forEach(unused -> trialgate.run(eval));
            trialgate.releases().promote(trialgate.run(eval), Approval.by("benchmark"));
        }
    }

    @Benchmark
    public byte[] list() throws Exception {
        return launch(List.of("list", "--store", "kept"));
    }

    /** The worst case: a filter that no run matches reads them all. */
    @Benchmark
    public byte[] search() throws Exception {
        return launch(List.of("list", "--eval", "other", "--store", "kept"));
    }

    @Benchmark
    public byte[] verify() throws Exception {
        return launch(List.of("verify", "eval.yaml", "--store", "kept"));
    }
}
