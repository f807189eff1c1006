package io.trialgate.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Runs 2,000 cases against a model on loopback that takes a fixed time to reply. */
public class LiveRunBenchmark extends WholeProcess {
    private static final int CASES = 2000;

    /**
     * The concurrency, the milliseconds that a reply takes, and for a stream its number of tokens. With no overhead the
     * runs take 3.2 and 4 seconds.
     */
    @Param({"64x100", "1000x2000", "64x100x20", "64x100x50"})
    public String load = "";

    private @Nullable SlowModel model;

    @Setup
    public void serve() throws IOException {
        List<String> parts = parts();
        long millis = Long.parseLong(parts.get(1));
        if (parts.size() == 2) {
            model = new SlowModel(millis);
            write(model.target(), "[equals]", SlowModel.cases(CASES));
        } else {
            model = new SlowModel(millis, Integer.parseInt(parts.get(2)));
            write(model.target().replace("{", "{stream: true, "), "[contains]", SlowModel.cases(CASES));
        }
    }

    @Benchmark
    public void command() throws Exception {
        run(CASES, "--concurrency", parts().get(0));
    }

    @TearDown
    public void stop() {
        requireNonNull(model).close();
    }

    private List<String> parts() {
        return Splitter.on('x').splitToList(load);
    }
}
