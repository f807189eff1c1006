package io.trialgate.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Runs 2,000 cases against a model on loopback that takes a fixed time to reply. */
public class LiveRunBenchmark extends WholeProcess {
    private static final int CASES = 2000;

    /** The concurrency, and the milliseconds that a reply takes. With no overhead the runs take 3.2 and 4 seconds. */
    @Param({"64x100", "1000x2000"})
    public String load = "";

    private @Nullable SlowModel model;

    @Setup
    public void serve() throws IOException {
        model = new SlowModel(Long.parseLong(part(1)));
        write(model.target(), "[equals]", SlowModel.cases(CASES));
    }

    @Benchmark
    public void command() throws Exception {
        run(CASES, "--concurrency", part(0));
    }

    @TearDown
    public void stop() {
        requireNonNull(model).close();
    }

    private String part(int index) {
        return Splitter.on('x').splitToList(load).get(index);
    }
}
