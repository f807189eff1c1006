package io.trialgate.runtime.internal.trial;

/** What a trial tells the thread that runs it. */
public interface TrialMonitor {
    /** Is given the attempt whose deadlines are to be enforced, before the target is called. It may wait for the store. */
    void attemptStarted(TrialTimer attempt);

    /** Is told of a failure after which no other trial can succeed, such as a bad key. */
    void stopRun(String why);

    /** Is told, on the trial's thread, of an interrupt that no deadline of ours caused. */
    void interrupted();

    /** Is given, on another thread, the row of a trial whose grader does not stop. The trial's own row is then dropped. */
    void giveUp(FinishedTrial row);

    /** Is told what a part of the trial, such as "The grader brief", threw. */
    void thrown(PendingTrial trial, String thrower, Throwable thrown);

    /** See {@link TrialContext#isBoundToThread}. */
    boolean isBoundToThread();
}
