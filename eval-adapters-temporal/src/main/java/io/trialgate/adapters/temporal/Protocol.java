package io.trialgate.adapters.temporal;

import io.temporal.activity.ActivityInterface;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor.Job;
import java.time.Duration;

/** All that passes through Temporal: ids, places and figures. Temporal needs these interfaces to be public. */
final class Protocol {
    static final String WORKFLOW_TYPE = "TrialgateSitting";

    /** The memo that says how many trials are done. Unlike a query, it can be read while no worker is alive. */
    static final String DONE = "done";

    static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(8);

    private Protocol() {}

    /** Slices have a queue of their own, so that planning and finishing never wait for a slot. */
    static String sliceQueue(String queue) {
        return queue + "-slices";
    }

    @WorkflowInterface
    public interface Segment {
        /** Runs the job from this page on. Its cost limit includes what earlier pages were charged. */
        @WorkflowMethod(name = WORKFLOW_TYPE)
        void run(Job job, Labour.Cursor cursor, long done);
    }

    @ActivityInterface
    public interface Steps {
        Labour.Page plan(Job job, Labour.Cursor cursor);

        Labour.Yield work(Job job, Labour.Slice slice);

        void finish(Job job);
    }
}
