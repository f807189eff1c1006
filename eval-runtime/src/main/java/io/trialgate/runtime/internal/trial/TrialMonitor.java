package io.trialgate.runtime.internal.trial;

/** What a trial tells the thread that runs it. */
public interface TrialMonitor {
    /** Is given the attempt whose deadlines are to be enforced, before the target is called. It may wait for the store. */
    void attemptStarted(TrialTimer attempt);

    /** Is told of a failure after which no other trial can succeed, such as a bad key. */
    void stopRun(String why);
}
