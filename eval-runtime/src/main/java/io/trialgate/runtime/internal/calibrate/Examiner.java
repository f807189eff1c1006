package io.trialgate.runtime.internal.calibrate;

import io.trialgate.domain.Grade;
import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Judge;
import io.trialgate.ports.Model;
import io.trialgate.ports.PairGrader;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Puts items to one judge as a run would, but with no cache, and watches for outages. Thread-safe. */
final class Examiner implements GradingContext {
    private static final int OUTAGES_IN_A_ROW = 20;

    private final ConfiguredGrader grader;
    private final AtomicLong replies = new AtomicLong();
    private final AtomicLong outages = new AtomicLong();
    private final AtomicInteger outagesInARow = new AtomicInteger();
    private final AtomicReference<String> firstFault = new AtomicReference<>();
    private volatile @Nullable String lastOutage;
    private volatile boolean givenUp;

    Examiner(ConfiguredGrader grader) {
        this.grader = grader;
    }

    Judgement examine(LabelFile.Item item, int repeats) throws InterruptedException {
        List<Answer> verdicts = new ArrayList<>();
        for (int i = 0; i < repeats; i++) {
            verdicts.add(grader.comparesPairs() ? compare(item, false) : grade(item));
        }
        return new Judgement(item.id(), item.label(), verdicts, grader.comparesPairs() ? compare(item, true) : null);
    }

    @Override
    public Model.Reply ask(Judge judge, Model.Request request) throws Failure, InterruptedException {
        if (givenUp) {
            throw Failure.grader("the calibration has stopped");
        }
        try {
            Model.Reply reply = judge.complete(request);
            replies.incrementAndGet();
            outagesInARow.set(0);
            return reply;
        } catch (Failure failure) {
            // A question that was already under way must not hide why the calibration stopped.
            if (failure.kind().isOutage() && !givenUp) {
                outages.incrementAndGet();
                lastOutage = failure.getMessage();
                if (failure.kind() == Failure.Kind.FATAL || outagesInARow.incrementAndGet() >= OUTAGES_IN_A_ROW) {
                    givenUp = true;
                }
            }
            throw failure;
        }
    }

    boolean hasGivenUp() {
        return givenUp;
    }

    /** The last outage, if the judge was down for good or for half of the questions. */
    Optional<String> outage() {
        return givenUp || outages.get() >= replies.get() ? Optional.ofNullable(lastOutage) : Optional.empty();
    }

    boolean heardTheJudge() {
        return replies.get() > 0;
    }

    /** Why the first item with no verdict from the judge has none. */
    Optional<String> firstFault() {
        return Optional.ofNullable(firstFault.get());
    }

    private Answer grade(LabelFile.Item item) throws InterruptedException {
        Grade grade = grader.grade(subject(item));
        if (!grade.isResolved()) {
            return unreadable(item, grade.reason());
        }
        return grade.passed() ? Answer.PASS : Answer.FAIL;
    }

    private Answer compare(LabelFile.Item item, boolean swapped) throws InterruptedException {
        Value one = item.response().output();
        try {
            PairGrader.Slot slot =
                    grader.compare(subject(item), swapped ? item.other() : one, swapped ? one : item.other());
            if (slot == PairGrader.Slot.TIE) {
                return Answer.TIE;
            }
            return (slot == PairGrader.Slot.SECOND) == swapped ? Answer.OUTPUT_1 : Answer.OUTPUT_2;
        } catch (Failure failure) {
            return unreadable(item, failure.getMessage());
        }
    }

    private Answer unreadable(LabelFile.Item item, String why) {
        firstFault.compareAndSet(null, item.id() + ": " + why);
        return Answer.UNREADABLE;
    }

    private GradingInput subject(LabelFile.Item item) {
        return new GradingInput(item.testCase(), item.response(), FinalState.NONE, this);
    }
}
