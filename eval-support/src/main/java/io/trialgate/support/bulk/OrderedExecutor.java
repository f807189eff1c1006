package io.trialgate.support.bulk;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs jobs in parallel and passes their results to a consumer in order, with only a few in memory at a time. The caller's thread runs jobs too, so a single job starts no thread, and a busy executor blocks nothing. */
public final class OrderedExecutor<T> implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int DEFAULT_PARALLELISM =
            (int) Math.max(1, Math.min(CORES, Runtime.getRuntime().maxMemory() / (32 << 20)));

    private final int parallelism;

    private final Consumer<T> consumer;
    private final Threads threads;
    private final Deque<FutureTask<T>> pending = new ArrayDeque<>();
    private final BlockingQueue<Runnable> unclaimed = new LinkedBlockingQueue<>();
    private final Semaphore idle;
    private volatile boolean closed;
    private int helpers;

    /** For jobs that compute. The consumer is called on the caller's thread. */
    public OrderedExecutor(@Nullable Executor executor, Consumer<T> consumer) {
        this(DEFAULT_PARALLELISM, executor, consumer);
    }

    /** For jobs that mostly wait. This many run at once, whatever the number of cores. */
    public static <T> OrderedExecutor<T> waiting(int atOnce, Consumer<T> consumer) {
        return new OrderedExecutor<>(atOnce, null, consumer);
    }

    private OrderedExecutor(int parallelism, @Nullable Executor executor, Consumer<T> consumer) {
        this.parallelism = parallelism;
        this.idle = new Semaphore(parallelism);
        this.consumer = consumer;
        this.threads = new Threads("batch", executor);
    }

    public void submit(Callable<T> job) throws InterruptedException {
        pending.add(new FutureTask<>(job));
        unclaimed.add(pending.getLast());
        if (pending.size() > 1 && helpers < parallelism - 1 && threads.tryStart(this::runJobs)) {
            helpers++;
        }
        while (!pending.isEmpty()
                && (pending.size() > 2 * parallelism || pending.getFirst().isDone())) {
            advance();
        }
    }

    public void finish() throws InterruptedException {
        while (!pending.isEmpty()) {
            advance();
        }
    }

    /** Waits for jobs that have begun, so that none writes to the store after its run was discarded. */
    @Override
    public void close() {
        closed = true;
        unclaimed.clear();
        for (int i = 0; i < helpers; i++) {
            unclaimed.add(() -> {});
        }
        threads.interrupt();
        idle.acquireUninterruptibly(parallelism);
        threads.join(System.nanoTime() + TimeUnit.SECONDS.toNanos(1));
    }

    private void runJobs() {
        if (!idle.tryAcquire()) {
            return;
        }
        try {
            while (!closed) {
                unclaimed.take().run();
            }
        } catch (InterruptedException e) {
            // The executor is shutting down, and the caller's thread does the rest.
            Thread.currentThread().interrupt();
        } finally {
            idle.release();
        }
    }

    /** Consumes the first result if it is ready. Otherwise it runs a waiting job, or else blocks for the result. */
    private void advance() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Runnable job = pending.getFirst().isDone() ? null : unclaimed.poll();
        if (job != null) {
            job.run();
            return;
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
