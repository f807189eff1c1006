package io.trialgate.domain;

import io.trialgate.domain.value.Words;

/**
 * The work that is about to begin. A cache, a cost limit or a failed stage can save some of it, and retries add to it.
 *
 * @param trials how many are still to be run or graded
 * @param targetCalls one for each scripted turn of those trials, unless the outputs are recorded
 * @param openEnded whether tool calls or a simulated user may add calls, whose number is not known
 * @param judgedTrials how many of the trials have a grader that asks a model
 * @param mayStopEarly whether trials are left out once they are no longer needed
 */
public record Workload(long trials, long targetCalls, boolean openEnded, long judgedTrials, boolean mayStopEarly) {
    /** No work. */
    public static final Workload NONE = new Workload(0, 0, false, 0);

    /** Work that is all to be done. */
    public Workload(long trials, long targetCalls, boolean openEnded, long judgedTrials) {
        this(trials, targetCalls, openEnded, judgedTrials, false);
    }

    /** This work, of which only as much is done as is needed. */
    public Workload atMost() {
        return new Workload(trials, targetCalls, openEnded, judgedTrials, true);
    }

    /** This work and the other together. */
    public Workload plus(Workload other) {
        return new Workload(
                trials + other.trials,
                targetCalls + other.targetCalls,
                openEnded || other.openEnded,
                judgedTrials + other.judgedTrials,
                mayStopEarly || other.mayStopEarly);
    }

    /** Such as "240 trials, with at least 480 calls to the target, and judges' calls for up to 240 of the trials". */
    public String summary() {
        String calls = Words.count(targetCalls, "call") + " to the target";
        return (mayStopEarly
                        ? "at most " + Words.count(trials, "trial") + ", with at most " + calls
                                + (openEnded ? " besides those that tools or a simulated user add" : "")
                        : Words.count(trials, "trial") + ", with " + (openEnded ? "at least " : "") + calls)
                + (judgedTrials == 0
                        ? ""
                        : ", and judges' calls for up to " + Words.number(judgedTrials) + " of the trials");
    }
}
