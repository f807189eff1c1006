package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Runs trials that wait two seconds each on workers with eight slots, timing the whole starting command. It needs a Temporal
 * server: give {@code -p executor=URI}.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class WorkersBenchmark extends WholeProcess {
    private static final int SLOTS = 8;

    @Param({"1", "4"})
    public int workers;

    /** With no overhead, one worker takes two seconds for every eight. */
    @Param("480")
    public int trials;

    @Param("")
    public String executor = "";

    private final List<Process> started = new ArrayList<>();
    private @Nullable SlowModel model;

    @Setup
    public void startWorkers() throws Exception {
        checkState(executor.startsWith("temporal:"), "start a Temporal server, and give -p executor=URI");
        model = new SlowModel(2000);
        write(model.target(), "[equals]", SlowModel.cases(SLOTS * workers));
        for (int i = 0; i < workers; i++) {
            Process worker = launcher(List.of("worker", "--executor", executor, "--slots", String.valueOf(SLOTS)))
                    .redirectErrorStream(true)
                    .start();
            started.add(worker);
            String said = worker.inputReader(UTF_8).readLine();
            checkState(said != null && said.startsWith("Working"), "a worker said: %s", said);
        }
        // Workers are long-lived, so their first trials are not timed.
        runOnWorkers(SLOTS * workers);
        write(model.target(), "[equals]", SlowModel.cases(trials));
    }

    @Benchmark
    public void command() throws Exception {
        runOnWorkers(trials);
    }

    private void runOnWorkers(int passes) throws Exception {
        run(passes, "--executor", executor, "--concurrency", String.valueOf(2 * SLOTS * workers));
    }

    @TearDown
    public void stop() {
        started.forEach(worker -> worker.destroyForcibly().onExit().join());
        requireNonNull(model).close();
    }
}
