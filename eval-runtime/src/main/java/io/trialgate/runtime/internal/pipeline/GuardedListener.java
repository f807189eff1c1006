package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.Workload;
import io.trialgate.ports.RunListener;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Keeps a listener's mistakes from costing a run. */
public record GuardedListener(RunListener listener) implements RunListener {
    public static <T> Consumer<T> guarding(Consumer<T> listener) {
        return event -> {
            try {
                listener.accept(event);
            } catch (RuntimeException | AssertionError e) {
                LoggerFactory.getLogger(RunListener.class).warn("A run listener threw", e);
            }
        };
    }

    @Override
    public void warned(String message) {
        guarding(listener::warned).accept(message);
    }

    @Override
    public void planned(Workload workload) {
        guarding(listener::planned).accept(workload);
    }

    @Override
    public void progressed(Progress progress) {
        guarding(listener::progressed).accept(progress);
    }

    @Override
    public void handedOver(String run) {
        guarding(listener::handedOver).accept(run);
    }
}
