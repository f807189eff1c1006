package io.trialgate.runtime.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Does jobs on every core and hands their results over in order, with only a few in memory at a time. */
final class Pipeline<T> implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int THREADS =
            (int) Math.max(1, Math.min(CORES, Runtime.getRuntime().maxMemory() / (32 << 20)));

    private final Consumer<T> consumer;
    private final Deque<FutureTask<T>> pending = new ArrayDeque<>();
    private @Nullable ExecutorService pool;

    /** The consumer is called on the caller's thread. */
    Pipeline(Consumer<T> consumer) {
        this.consumer = consumer;
    }

    void submit(Callable<T> job) throws InterruptedException {
        pending.add(new FutureTask<>(job));
        // A lone job is left for finish(), which spares a small eval the threads.
        if (pool != null) {
            pool.execute(pending.getLast());
        } else if (pending.size() > 1) {
            pool = Executors.newFixedThreadPool(THREADS, work -> Threads.daemon("batch", work));
            pending.forEach(pool::execute);
        }
        if (pending.size() > 2 * THREADS) {
            consumeFirst();
        }
    }

    void finish() throws InterruptedException {
        if (pool == null) {
            pending.forEach(FutureTask::run);
        }
        while (!pending.isEmpty()) {
            consumeFirst();
        }
    }

    /** Waits for jobs that have begun, so that none writes to the store after its run was discarded. */
    @Override
    public void close() {
        if (pool != null) {
            pool.shutdownNow();
            Uninterruptibles.awaitTerminationUninterruptibly(pool);
        }
    }

    private void consumeFirst() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        try {
            consumer.accept(pending.remove().get());
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(cause, InterruptedException.class);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }
}
