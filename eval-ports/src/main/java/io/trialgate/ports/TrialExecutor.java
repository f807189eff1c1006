package io.trialgate.ports;

import io.trialgate.domain.CostLimit;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Has a run's trials done by workers on other machines, which share its store. Only ids and figures pass through it. It is
 * used from many threads, and throws {@link UncheckedIOException}, with a message that holds no secret, if it cannot be
 * reached.
 */
public interface TrialExecutor extends AutoCloseable {
    /**
     * One segment of a run.
     *
     * @param queue where its workers listen
     * @param concurrency how many slices may be under way at once, over all workers
     */
    record Job(
            String run,
            int segment,
            String queue,
            int concurrency,
            @Nullable CostLimit costLimit) {
        /** Unique to it. */
        public String id() {
            return "trialgate-" + run + "-" + segment;
        }
    }

    /**
     * How a job stands.
     *
     * @param ended whether the executor is done with it, however that came about, or has never heard of it
     * @param done how many trials its slices and pages have accounted for
     * @param trouble what holds it up, such as that no worker listens or that one declined it; null if nothing does
     */
    record Standing(boolean ended, long done, @Nullable String trouble) {}

    /** Workers that are listening. */
    interface Serving extends AutoCloseable {
        /** Takes no more work, and waits a little for what is under way. */
        @Override
        void close();
    }

    /** Fails soon if the executor cannot be used, so that no run is begun in vain. */
    default void requireReachable() {}

    /** Starts a job, as {@link Labour} describes, unless it has been started. It goes on if this process dies. */
    void submit(Job job);

    /** Waits for a job to end, but no longer than {@code patience}. */
    Standing await(Job job, Duration patience) throws InterruptedException;

    /** Ends a job and cancels its slices, also if no worker is left. It does nothing to one that has ended. */
    void cancel(Job job);

    /** Does the work of this queue's jobs here, with at most {@code slots} slices at once. */
    Serving serve(String queue, int slots, Labour labour);

    @Override
    default void close() {}
}
