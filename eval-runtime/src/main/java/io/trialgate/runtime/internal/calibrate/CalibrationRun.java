package io.trialgate.runtime.internal.calibrate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.support.grading.ConfiguredGrader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Has a judge give its verdicts on labelled items, several at once. */
public record CalibrationRun(
        ConfiguredGrader grader, Redactor redactor, int repeats, int concurrency, RunListener listener) {
    /**
     * The items with their verdicts, in order.
     *
     * @throws UncheckedIOException if the judge was down or gave no readable verdict
     */
    public List<Judgement> of(List<LabelFile.Item> items) {
        Examiner examiner = new Examiner(grader);
        List<Judgement> judged = examine(examiner, items);
        String fault = examiner.firstFault().map(first -> redactor.clean(first)).orElse(null);
        if (examiner.outage().isPresent()) {
            throw noCalibration(
                    "the judge was down: " + redactor.clean(examiner.outage().get()));
        } else if (!examiner.heardTheJudge() || !Scorecard.of(judged).hasVerdicts()) {
            throw noCalibration("the judge gave no readable verdict; "
                    + requireNonNullElse(fault, "it was never asked, as no row has what it grades"));
        } else if (fault != null) {
            listener.warned("some verdicts could not be read, such as that of " + fault);
        }
        return judged;
    }

    private List<Judgement> examine(Examiner examiner, List<LabelFile.Item> items) {
        ExecutorService threads = Executors.newFixedThreadPool(
                concurrency,
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("trialgate-calibration")
                        .build());
        try {
            List<Future<Judgement>> pending = items.stream()
                    .map(item -> threads.submit(() -> examiner.examine(item, repeats)))
                    .toList();
            List<Judgement> judged = new ArrayList<>();
            for (int i = 0; i < pending.size() && !examiner.hasGivenUp(); i++) {
                judged.add(pending.get(i).get());
                listener.progressed(new RunListener.Progress("asking the judge", i + 1L, (i + 1.0) / items.size()));
            }
            return judged;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private static UncheckedIOException noCalibration(String why) {
        return new UncheckedIOException("no calibration was stored, as " + why, new IOException(why));
    }
}
