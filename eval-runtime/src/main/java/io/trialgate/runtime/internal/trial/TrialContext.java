package io.trialgate.runtime.internal.trial;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.trialgate.domain.Case;
import io.trialgate.support.bulk.Threads;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the caller wants around its own code: a target, a world or a grader.
 *
 * @param wrapper runs the work that it is given, on the same thread; null if there is none
 */
public record TrialContext(
        boolean onCallingThread, @Nullable Consumer<Runnable> wrapper) {
    public static final TrialContext NONE = new TrialContext(false, null);

    /** Work that may meet a failure. */
    public interface Work<T, E extends Exception> {
        T run() throws E, InterruptedException;
    }

    /** True if a trial's thread has something that other threads lack, such as a transaction. */
    public boolean isBoundToThread() {
        return onCallingThread || wrapper != null;
    }

    /** The context for work that opens a world only to hash a case's own fixture: none, if it has none. */
    public TrialContext forFixtureOf(Case testCase) {
        return testCase.setup().fixture().isMissing() ? NONE : this;
    }

    /** Does work within the wrapper. What the work throws is thrown here, and does not pass through the wrapper. */
    public <T, E extends Exception> T call(Work<T, E> work) throws E, InterruptedException {
        if (wrapper == null) {
            return work.run();
        }
        Thread thread = Thread.currentThread();
        FutureTask<T> task = new FutureTask<>(work::run);
        wrapper.accept(() -> {
            if (Thread.currentThread().equals(thread)) {
                task.run();
            }
        });
        checkState(
                task.isDone(),
                "aroundEachTrial must run the trial before it returns, on the same thread; for other threads, use executor");
        try {
            return task.get();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            Throwables.throwIfInstanceOf(cause, InterruptedException.class);
            @SuppressWarnings("unchecked") // The work declares no other.
            E declared = (E) cause;
            throw declared;
        }
    }

    /** Like {@link #call}, for work that does not wait. */
    public <T> T get(Supplier<T> work) {
        try {
            return call(work::get);
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
    }
}
