package io.trialgate.runtime.internal.load;

import io.trialgate.ports.Environment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the runs that use an eval's environment, and closes it and the kept-alive graders after the last. Thread-safe. */
public final class EnvironmentLease {
    private final @Nullable Environment environment;
    private final List<Runnable> whenUnused = new ArrayList<>();
    private int users;
    private @Nullable ReferenceStates referenceStates;

    EnvironmentLease(@Nullable Environment environment) {
        this.environment = environment;
    }

    /** Keeps the environment open. Run the returned action exactly once to release it. */
    public synchronized Runnable hold() {
        users++;
        return this::release;
    }

    /** Adds something to end whenever the environment would be closed. */
    synchronized void whenUnused(Runnable end) {
        whenUnused.add(end);
    }

    private synchronized void release() {
        if (--users > 0) {
            return;
        }
        whenUnused.forEach(Runnable::run);
        if (environment != null) {
            referenceStates = null;
            environment.close();
        }
    }

    /** The cache of reference states, which is cleared when the environment closes. */
    public synchronized ReferenceStates referenceStates() {
        if (referenceStates == null) {
            referenceStates = new ReferenceStates();
        }
        return referenceStates;
    }

    /** Has the environment build its fixtures afresh. Returns false if another run is using them. */
    public synchronized boolean forgetFixtures() {
        if (users <= 1 && environment != null) {
            referenceStates = null;
            environment.close();
        }
        return users <= 1;
    }
}
