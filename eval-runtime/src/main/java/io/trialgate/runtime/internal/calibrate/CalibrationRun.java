package io.trialgate.runtime.internal.calibrate;

import static java.util.Objects.requireNonNullElse;

import io.trialgate.domain.Grade;
import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.agreement.Scorecard;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.PairGrader;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.call.ModelCalls;
import io.trialgate.runtime.internal.call.RateLimiters;
import io.trialgate.runtime.internal.call.Redactor;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.trial.JudgeSession;
import io.trialgate.runtime.internal.trial.Observation;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.store.ModelRevisions;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.Threads;
import io.trialgate.support.grading.ConfiguredGrader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** Has a judge grade labelled items as it would in a run, several at once and with no cache. It is used once. */
public final class CalibrationRun {
    private final ConfiguredGrader grader;
    private final CaseGraders judgeAlone;
    private final Redactor redactor;
    private final RunSettings settings;
    private final ModelCalls models;
    private final AtomicLong replies = new AtomicLong();
    private final Set<String> revisions = new ConcurrentSkipListSet<>();
    private final AtomicLong outages = new AtomicLong();
    private final AtomicReference<Failure> lastOutage = new AtomicReference<>();
    private final AtomicReference<String> firstUnreadable = new AtomicReference<>();

    /** {@code judgeAlone} holds only the judge. */
    public CalibrationRun(CaseGraders judgeAlone, Redactor redactor, RunSettings settings) {
        this.grader = judgeAlone.entries().get(0).grader();
        this.judgeAlone = judgeAlone;
        this.redactor = redactor;
        this.settings = settings;
        this.models = new ModelCalls(settings.concurrency(), new RateLimiters(), redactor, Optional.empty());
    }

    /**
     * The items with their verdicts, in order. Each is asked about {@code repeats} times.
     *
     * @throws UncheckedIOException if the judge was down or gave no readable verdict
     */
    public List<Judgement> judge(List<LabelFile.Item> items, int repeats) {
        List<Judgement> judged = new ArrayList<>();
        try (OrderedExecutor<Judgement> executor = OrderedExecutor.waiting(settings.concurrency(), judgement -> {
            judged.add(judgement);
            settings.listener()
                    .progressed(new RunListener.Progress(
                            "asking the judge", judged.size(), (double) judged.size() / items.size()));
        })) {
            for (Iterator<LabelFile.Item> rest = items.iterator(); rest.hasNext() && !hasFatalFailure(); ) {
                LabelFile.Item item = rest.next();
                executor.submit(() -> judge(item, repeats));
            }
            executor.finish();
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
        Failure outage = lastOutage.get();
        String unreadable = firstUnreadable.get();
        if (outage != null && (hasFatalFailure() || outages.get() >= replies.get())) {
            throw noCalibration("the judge was down: " + outage.getMessage());
        } else if (replies.get() == 0 || !Scorecard.of(judged).hasVerdicts()) {
            throw noCalibration("the judge gave no readable verdict; "
                    + requireNonNullElse(unreadable, "it was never asked, as no row has what it grades"));
        } else if (unreadable != null) {
            settings.listener()
                    .warned("some verdicts could not be read, such as that of " + redactor.clean(unreadable));
        }
        return judged;
    }

    /** The models that have answered, as their provider named them. */
    public List<String> revisions() {
        return revisions.stream().limit(ModelRevisions.MAX_COUNT).toList();
    }

    private Judgement judge(LabelFile.Item item, int repeats) throws InterruptedException {
        JudgeSession session = new JudgeSession(models, ModelCalls.CallContext.NONE, this::noteFailure);
        List<Answer> verdicts = new ArrayList<>();
        for (int i = 0; i < repeats; i++) {
            verdicts.add(grader.comparesPairs() ? compare(item, false, session) : grade(item, session));
        }
        Answer swapped = grader.comparesPairs() ? compare(item, true, session) : null;
        replies.addAndGet(session.revisions().size());
        session.revisions().forEach(revision -> revisions.add(redactor.clean(revision)));
        return new Judgement(item.id(), item.label(), verdicts, swapped);
    }

    private Answer grade(LabelFile.Item item, JudgeSession session) throws InterruptedException {
        Grade grade = TrialGrader.ALL
                .grade(item.testCase(), 1, judgeAlone, Observation.of(item.response()), session)
                .grades()
                .get(0)
                .grade();
        if (!grade.isResolved()) {
            return unreadable(item, grade.reason());
        }
        return grade.passed() ? Answer.PASS : Answer.FAIL;
    }

    private Answer compare(LabelFile.Item item, boolean swapped, JudgeSession session) throws InterruptedException {
        Value one = item.response().output();
        try {
            PairGrader.Slot slot = TrialGrader.compare(
                    grader,
                    item.testCase(),
                    item.response(),
                    swapped ? item.other() : one,
                    swapped ? one : item.other(),
                    session);
            if (slot == PairGrader.Slot.TIE) {
                return Answer.TIE;
            }
            return (slot == PairGrader.Slot.SECOND) == swapped ? Answer.OUTPUT_1 : Answer.OUTPUT_2;
        } catch (Failure failure) {
            return unreadable(item, failure.getMessage());
        }
    }

    private Answer unreadable(LabelFile.Item item, String why) {
        firstUnreadable.compareAndSet(null, item.id() + ": " + why);
        return Answer.UNREADABLE;
    }

    private void noteFailure(Failure failure) {
        // A question that was already under way must not hide why the calibration stopped.
        if (failure.kind().isOutage() && !hasFatalFailure()) {
            outages.incrementAndGet();
            lastOutage.set(failure);
        }
    }

    private boolean hasFatalFailure() {
        Failure last = lastOutage.get();
        return last != null && last.kind() == Failure.Kind.FATAL;
    }

    private UncheckedIOException noCalibration(String why) {
        String clean = redactor.clean(why);
        return new UncheckedIOException("no calibration was stored, as " + clean, new IOException(clean));
    }
}
