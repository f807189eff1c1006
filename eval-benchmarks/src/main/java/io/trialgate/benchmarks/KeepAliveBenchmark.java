package io.trialgate.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Runs 1,000 cases, 8 at once, against a program that stays up and needs a second to start. */
public class KeepAliveBenchmark extends WholeProcess {
    private static final int CASES = 1000;

    @Setup
    public void prepare() throws IOException {
        write("{type: command, command: [python3, app.py], keep_alive: true}", "[equals]", SlowModel.cases(CASES));
        Files.writeString(folder.resolve("app.py"), """
                import json, sys, time
                time.sleep(1)
                for line in sys.stdin:
                    print(json.dumps({"id": json.loads(line)["id"], "output": "yes"}), flush=True)
                """);
    }

    @Benchmark
    public void command() throws Exception {
        run(CASES);
    }
}
