package io.trialgate.runtime;

import io.trialgate.domain.agreement.Calibration;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.calibrate.CalibrationRun;
import io.trialgate.runtime.internal.calibrate.JudgeChoice;
import io.trialgate.runtime.internal.calibrate.LabelFile;
import io.trialgate.runtime.internal.calibrate.ReviewedSample;
import io.trialgate.runtime.internal.calibrate.VerdictFile;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.store.CalibrationCodec;
import io.trialgate.store.CalibrationFolder;
import io.trialgate.support.grading.ConfiguredGrader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Measures judges against people's labels. A calibration is stored under the judge's digest, so a judge whose model,
 * rubric or prompt has changed has none. A run is decided with the latest, and lists the others. Thread-safe.
 */
public final class Calibrations {
    private final CalibrationFolder folder;
    private final Plugins plugins;
    private final Clock clock;
    private final Function<Run, Reviews> reviews;

    Calibrations(CalibrationFolder folder, Plugins plugins, Clock clock, Function<Run, Reviews> reviews) {
        this.folder = folder;
        this.plugins = plugins;
        this.clock = clock;
        this.reviews = reviews;
    }

    /** Measures the judge of this grader against a file of people's labels. */
    public CalibrationResult calibrate(Eval eval, String grader, Path file) {
        return calibrate(eval, grader, file, new CalibrationOptions());
    }

    /**
     * Runs a judge on rows of {@code input}, {@code output} and {@code label}, or for a judge of pairs of {@code input},
     * {@code output_1}, {@code output_2} and {@code label}, and stores how it did.
     *
     * @param grader its name, or {@code suite/name} where suites have different judges of one name; null for the only one
     * @throws InvalidInputException if the grader or the file is refused; the judge was not asked
     * @throws UncheckedIOException if the judge was down or gave no readable verdict; nothing was stored
     * @throws CancellationException if the thread is interrupted; nothing was stored
     */
    public CalibrationResult calibrate(Eval eval, @Nullable String grader, Path file, CalibrationOptions options) {
        CaseGraders judgeAlone = JudgeChoice.inEval(eval.loaded(), grader);
        ConfiguredGrader judge = judgeAlone.entries().get(0).grader();
        Problems.refuse(eval.loaded().judges().lacks());
        RunListener listener = options.settings().listener();
        CalibrationRun run = new CalibrationRun(judgeAlone, eval.loaded().redactor(), options.settings());
        List<Judgement> items =
                run.judge(LabelFile.read(plugins, file, judge.comparesPairs(), listener::warned), options.repeats());
        return store(judge.judgeDigest().orElseThrow(), String.valueOf(file.getFileName()), items, run.revisions());
    }

    /**
     * Compares the verdicts that a judge gave in a run with people's labels on a sample of them, and stores how it did.
     * No model is called.
     *
     * @throws InvalidInputException if there are no such labels, or so many grader errors that they would flatter it
     */
    public CalibrationResult calibrate(Run run, @Nullable String grader, CalibrationOptions options) {
        List<JudgeResult> judge = JudgeChoice.inRun(run.outcome(), grader);
        Reviews reviewed = reviews.apply(run);
        List<Judgement> items = new ReviewedSample(run.state(), judge)
                .items(
                        name -> reviewed.sample(name).stream()
                                .map(each -> new ReviewedSample.Settled(
                                        each.question(), each.peoplePassed(), each.judgePassed())),
                        reviewed.labels(),
                        options.settings().listener()::warned);
        return store(judge.get(0).digest(), "run " + run.id(), items, run.judgeRevisions());
    }

    /**
     * Compares verdicts that were made elsewhere: rows of {@code label}, {@code verdict} and perhaps
     * {@code swapped_verdict}. Nothing shows which judge gave them, so nothing is stored.
     */
    public CalibrationResult compare(Path file, CalibrationOptions options) {
        return new CalibrationResult(
                VerdictFile.read(plugins, file, options.settings().listener()::warned), null, List.of());
    }

    /** Every stored calibration, each judge's together and oldest first. */
    public List<Calibration> all() {
        return folder.judges().stream()
                .flatMap(judge -> folder.of(judge).stream())
                .toList();
    }

    /** The judges that a run's decision rests on and that have no stored calibration, even now. */
    public List<JudgeResult> lacking(Run run) {
        return run.state().uncalibratedJudges(folder);
    }

    /** A calibration, as {@code trialgate calibrate --list --json} prints it. */
    public static Value toValue(Calibration calibration) {
        return CalibrationCodec.write(Value.object(), calibration).build();
    }

    private CalibrationResult store(String judge, String source, List<Judgement> items, List<String> revisions) {
        Calibration stored = folder.add(judge, clock.instant(), source, items, revisions);
        return new CalibrationResult(items, stored, folder.of(judge).subList(0, stored.number() - 1));
    }
}
