package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times the launcher from start to exit, in a 256 MB heap. Run it from the root of the checkout. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@Fork(1)
public abstract class WholeProcess {
    final Path folder = Path.of(
            System.getProperty("java.io.tmpdir"),
            "trialgate-benchmark-" + ProcessHandle.current().pid());

    /** Runs the eval in the folder, and fails unless so many trials passed. */
    final void run(long passes, String... options) throws IOException, InterruptedException, Json.MalformedException {
        List<String> arguments = new ArrayList<>(List.of("run", "--json"));
        arguments.addAll(List.of(options));
        Value passed = Json.parse(launch(arguments)).at("/suites/s/trials/passed");
        checkState(passed.equals(Value.of(passes)), "%s trials passed, not %s", passed, passes);
    }

    /** Returns what the command printed, and fails unless it exits with 0. */
    final byte[] launch(List<String> arguments) throws IOException, InterruptedException {
        Process process = launcher(arguments).start();
        byte[] printed = process.getInputStream().readAllBytes();
        checkState(process.waitFor() == 0, "%s failed", arguments);
        return printed;
    }

    final ProcessBuilder launcher(List<String> arguments) {
        return launcher(folder, arguments);
    }

    static ProcessBuilder launcher(Path folder, List<String> arguments) {
        List<String> command =
                new ArrayList<>(List.of(Path.of("trialgate").toAbsolutePath().toString()));
        command.addAll(arguments);
        ProcessBuilder launcher =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT);
        launcher.environment().putAll(Map.of("JAVA_OPTS", "-Xmx256m", "TRIALGATE_STORE", "store"));
        return launcher;
    }

    final void write(String target, String graders, Stream<Value> rows) throws IOException {
        write(Map.of("target", target), graders, rows);
    }

    /** Writes an eval with these top-level keys, whose values are YAML, and one suite. */
    final void write(Map<String, String> keys, String graders, Stream<Value> rows) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(
                folder.resolve("eval.yaml"),
                "{name: benchmark, "
                        + Joiner.on(", ").withKeyValueSeparator(": ").join(keys)
                        + ", suites: [{name: s, kind: capability, cases: cases.jsonl, graders: " + graders + "}]}");
        try (Writer out = Files.newBufferedWriter(folder.resolve("cases.jsonl"))) {
            for (Iterator<Value> each = rows.iterator(); each.hasNext(); ) {
                out.write(Json.write(each.next()) + "\n");
            }
        }
    }

    @TearDown(Level.Iteration)
    public void deleteStore() throws IOException {
        if (Files.exists(folder.resolve("store"))) {
            MoreFiles.deleteRecursively(folder.resolve("store"), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    @TearDown
    public void deleteFolder() throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
