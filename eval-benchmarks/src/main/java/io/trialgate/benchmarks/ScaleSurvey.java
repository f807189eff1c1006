package io.trialgate.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times every command, the Java API and JUnit once each, from start to exit in a 256 MB heap. Run it from the root of the
 * checkout. It is no JMH benchmark because each step works on what earlier ones stored, which takes long to make. The
 * folder is kept, so that a step can be repeated or profiled.
 */
public final class ScaleSurvey {
    private static final Map<String, String> STEPS = steps("""
            run: run
            show: show
            list: list
            history: history
            trials: trials
            trials-json: trials --json
            trials-case: trials --case c9
            html: report --format html
            markdown: report --format markdown
            junit-xml: report --format junit
            csv: report --format csv
            export: export
            export-cases: export --cases kept
            gate: gate
            promote: promote latest --approver survey
            verify: verify
            audit: audit
            copy: store copy store copy
            baseline-run: run --baseline promoted
            baseline-file: run --baseline baseline.json
            diff: diff promoted latest
            regrade: regrade promoted
            check: check
            purge: purge latest --case c9 --reason survey --by survey
            api: java api
            api-disk: java api-disk
            junit: java junit""");

    private ScaleSurvey() {}

    public static void main(String[] given) throws IOException, InterruptedException {
        checkArgument(
                given.length >= 3,
                "give FOLDER WORKLOAD TRIALS [STEP...]; workloads are %s, and steps %s",
                List.of(Workload.values()),
                STEPS.keySet());
        Path folder = Path.of(given[0], given[1] + "-" + given[2]);
        if (!Files.exists(folder.resolve("eval.yaml"))) {
            Workload.valueOf(given[1].toUpperCase(Locale.ROOT))
                    .write(Files.createDirectories(folder), Integer.parseInt(given[2]));
        }
        for (String step : given.length == 3 ? STEPS.keySet() : List.of(given).subList(3, given.length)) {
            checkArgument(STEPS.containsKey(step), "the steps are %s", STEPS.keySet());
            ProcessBuilder command = command(folder, Splitter.on(' ').splitToList(STEPS.get(step)), given[2])
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD);
            long start = System.nanoTime();
            int exit = command.start().waitFor();
            System.out.printf(Locale.ROOT, "%-14s %6.1f s%n", step, (System.nanoTime() - start) / 1e9);
            // A check that has findings has done its work too.
            checkState(exit == 0 || (exit == 1 && step.equals("check")), "%s exited with %s", step, exit);
        }
    }

    private static ProcessBuilder command(Path folder, List<String> words, String trials) {
        ProcessBuilder launcher = WholeProcess.launcher(folder, words);
        return words.get(0).equals("java")
                ? launcher.command(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-cp",
                        Path.of(System.getProperty("java.class.path"))
                                .toAbsolutePath()
                                .toString(),
                        EmbeddedEval.class.getName(),
                        words.get(1),
                        trials)
                : launcher;
    }

    private static Map<String, String> steps(String table) {
        return Splitter.on('\n').withKeyValueSeparator(": ").split(table);
    }
}
