package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Effort;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Response;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Store;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import io.trialgate.runtime.internal.load.Locations;
import io.trialgate.store.RowBuffer;
import io.trialgate.store.RunFolder;
import io.trialgate.store.RunRows;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Times the end of a run whose trials finished one by one, in a 256 MB heap. Such a run would take hours, so its rows are generated, a
 * write for each. Run it from the root of the checkout, with a folder that does not exist yet.
 */
public final class SlowRunSurvey {
    private static final List<String> STEPS =
            List.of("run --resume latest", "promote latest --approver survey", "verify", "audit");

    private SlowRunSurvey() {}

    public static void main(String[] given) throws IOException, InterruptedException {
        checkArgument(given.length == 2, "give FOLDER TRIALS");
        Path folder = Files.createDirectory(Path.of(given[0]));
        Workload.PLAIN.write(folder, Integer.parseInt(given[1]));
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: slow
                target: {type: command, command: [cat], identity: {git: survey}}
                suites: [{name: s, cases: cases.jsonl, graders: [contains]}]
                gate: [{metric: pass_rate, min: 0.5}]
                """);
        try (Store store = Locations.store(folder.resolve("store").toString(), Plugins.installed());
                Trialgate trialgate = Trialgate.builder().store(store).build()) {
            AtomicBoolean begun = new AtomicBoolean();
            Run run = trialgate.run(
                    Eval.from(eval).build(),
                    new RunOptions().onTrial(trial -> begun.set(true)).cancelWhen(begun::get));
            storeOneByOne(new RunStore(store).require(run.id()));
        }
        for (String step : STEPS) {
            long start = System.nanoTime();
            int exit = WholeProcess.launcher(folder, Splitter.on(' ').splitToList(step))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
            checkState(exit == 0, "%s exited with %s", step, exit);
            double seconds = (System.nanoTime() - start) / 1e9;
            try (Stream<Path> files = Files.walk(folder.resolve("store"))) {
                System.out.printf(
                        Locale.ROOT,
                        "%-34s %6.1f s, leaving %,d files%n",
                        step,
                        seconds,
                        files.filter(Files::isRegularFile).count());
            }
        }
    }

    /** Leaves the run as a process would that was killed just after its last trial. */
    private static void storeOneByOne(StoredRun run) {
        int segment = run.folder().beginSegment(Instant.now(), Value.object().build());
        RunRows planned = run.rows();
        RowBuffer rows = new RowBuffer();
        Trial passed =
                Trial.graded(1, List.of(new NamedGrade("contains", true, Grade.pass())), List.of(), Effort.UNKNOWN);
        long writes = 0;
        for (int number : run.record().suites().get(0).batches()) {
            StoredBatch batch = planned.batch(number);
            for (CaseResult each : batch.results()) {
                rows.clear();
                rows.addTrial(
                        each.label(),
                        passed,
                        Evidence.of(Response.of(
                                batch.testCase(each.label().id()).orElseThrow().expected())));
                run.folder().put(new RunFolder.Part(number, segment, writes++), rows, true);
            }
        }
    }
}
