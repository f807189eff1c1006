package io.trialgate.ports;

import io.trialgate.domain.Workload;

/** Hears how a run is going. Calls come one at a time and should return quickly; what they throw is logged and ignored. */
public interface RunListener {
    /** Something that the user should know, and that stops nothing. */
    default void warned(String message) {}

    /** Hears what the variants of a comparison have to do, once all are valid and before the first call. */
    default void planned(Workload workload) {}

    /** The run with this id is in the hands of workers, and goes on even if this process ends. */
    default void handedOver(String run) {}

    /** Hears how far the run has come. */
    default void progressed(Progress progress) {}

    /**
     * How far a run is.
     *
     * @param activity such as "checking cases" or "running trials"
     * @param done how many cases were checked, or trials have ended
     * @param share of this activity, from 0 to 1
     */
    record Progress(String activity, long done, double share) {}
}
