package io.trialgate.ports;

/** A grader that keeps something running between trials, such as a program. It is refused among a case's own graders. */
public interface KeepAliveGrader extends Grader {
    /** Ends what it keeps running, once no run or check is using it. It may be asked to grade again later. */
    void endRun();
}
