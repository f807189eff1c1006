package io.trialgate.runtime.internal.trial;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.FinalState;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingContext;
import io.trialgate.support.grading.GradingInput;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** A stored trial as graders see it. What was not stored is never shown to them as missing. For one thread. */
public final class Hindsight implements FinalState {
    private final GradingInput subject;
    private final boolean redacted;
    private final boolean hadEnvironment;
    private boolean missed;

    public Hindsight(Case testCase, Evidence evidence, boolean hadEnvironment, GradingContext counsel) {
        this.subject = new GradingInput(testCase, requireNonNull(evidence.response()), this, counsel);
        this.redacted = evidence.notes().get(PendingTrial.REDACTED).isTrue();
        this.hadEnvironment = hadEnvironment;
    }

    public boolean isRedacted() {
        return redacted;
    }

    /** The grader's verdict; or, if it needs what was not stored, its earlier one or else an error. */
    public Grade grade(ConfiguredGrader grader, Supplier<Optional<Grade>> earlier) throws InterruptedException {
        if (redacted && !grader.needsReview()) {
            return earlier.get().orElseGet(() -> lost("a secret was removed from the stored response"));
        }
        missed = false;
        Grade grade = grader.grade(subject);
        return missed
                ? earlier.get()
                        .orElseGet(() -> lost("it reads the final state, which is not stored")
                                .withSpend(grade.spend()))
                : grade;
    }

    @Override
    public Value state() {
        throw miss();
    }

    @Override
    public Optional<Path> workdir() {
        if (hadEnvironment) {
            throw miss();
        }
        return Optional.empty();
    }

    private IllegalStateException miss() {
        missed = true;
        return new IllegalStateException("the final state is not stored");
    }

    private static Grade lost(String why) {
        return Grade.error(
                why + ", and no stored grade is of this grader and case as they are now; only a new run can grade it");
    }
}
