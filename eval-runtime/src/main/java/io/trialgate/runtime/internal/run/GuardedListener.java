package io.trialgate.runtime.internal.run;

import io.trialgate.ports.RunListener;
import org.slf4j.LoggerFactory;

/** Keeps a listener's mistakes from costing a run. */
record GuardedListener(RunListener listener) implements RunListener {
    @Override
    public void warned(String message) {
        guard(() -> listener.warned(message));
    }

    @Override
    public void progressed(Progress progress) {
        guard(() -> listener.progressed(progress));
    }

    private static void guard(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(RunListener.class).warn("A run listener threw", e);
        }
    }
}
