package io.trialgate.ports;

import io.trialgate.domain.CasePart;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Task;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Judges one trial's evidence. A grader is built once, holds no state of a trial, and is called from many threads. */
@FunctionalInterface
public interface Grader {
    /**
     * Returns a verdict, never null. Any exception but {@link Failure#unreadable} makes the trial a grader error. In a
     * grader that is given to a suite as an object, an {@link AssertionError} is a failed grade.
     *
     * @throws Failure {@link Failure#unreadable} if the actual value is not of a form that can be graded, which fails
     *     even when negated; {@link Failure#grader} if the answer key is unusable or no verdict could be reached
     */
    Grade grade(TrialView trial) throws Failure, InterruptedException;

    /**
     * The parts of a case that it reads through {@link TrialView#at}, beside those that {@code actual} and
     * {@code expected} point to. If one of them changes, the case is no longer compared with its baseline. Reading any
     * other is a grader error.
     */
    default Set<CasePart> reads() {
        return EnumSet.allOf(CasePart.class);
    }

    /** True if it calls {@link TrialView#baselineOutput}, so that its verdicts do not stand against another baseline. */
    default boolean readsBaseline() {
        return false;
    }

    /**
     * True if it calls {@link TrialView#referenceState}. Each case then needs a {@code reference} of tool calls, which is a part
     * of its answer key.
     */
    default boolean readsReference() {
        return false;
    }

    /** True if it reads {@code /state} through {@link TrialView#at}. It is then refused where the environment shows none. */
    default boolean readsState() {
        return false;
    }

    /** True if it calls {@link TrialView#latency}. It then cannot grade a single turn. */
    default boolean readsLatency() {
        return false;
    }

    /** True if it calls {@link TrialView#targetSpend}. It then cannot grade a single turn. */
    default boolean readsCost() {
        return false;
    }

    /** False for a grader that calls a model or a program. It then runs last, and only once all cases are checked. */
    default boolean isDeterministic() {
        return true;
    }

    /** The names of the grades that each of its own is made of. Each becomes a metric, as {@code NAME.dimension}. */
    default List<String> dimensions() {
        return List.of();
    }

    /** True for a grader that leaves every verdict to a person, who needs the trial's text to be kept. */
    default boolean needsReview() {
        return false;
    }

    /** False if it could not grade a case that has attachments, as when its judge cannot be sent them. Such a case is refused. */
    default boolean acceptsAttachments() {
        return true;
    }

    /**
     * Throws an {@link IllegalArgumentException}, which says why, if no reply to this task could be graded, as when a template
     * names a field that the input lacks. The case is then refused before any call.
     */
    default void check(Task task) {}

    /** A grader, to be given to a suite, that passes unless an assertion fails: JUnit's, AssertJ's or any other. */
    static Grader asserting(Assertions assertions) {
        return trial -> {
            assertions.check(trial);
            return Grade.pass();
        };
    }

    /** Assertions about one trial. */
    @FunctionalInterface
    interface Assertions {
        /** Throws an {@link AssertionError} if the trial fails. */
        void check(TrialView trial) throws Failure, InterruptedException;
    }
}
