package io.trialgate.support.failure;

import io.trialgate.ports.Failure;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Calls a framework's model, whose HTTP client may ignore interrupts. */
public final class BlockingCalls {
    private BlockingCalls() {}

    /** Makes the call on a thread of its own, so that an interrupt ends the wait at once. What it throws is classified. */
    public static <T> T run(Callable<T> call) throws Failure, InterruptedException {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task, "trialgate-model-call");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw Failures.ofModel(e.getCause() == null ? e : e.getCause());
        } finally {
            task.cancel(true);
        }
    }
}
