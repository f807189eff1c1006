package io.trialgate.testkit;

import io.trialgate.domain.CostLimit;
import io.trialgate.ports.Labour;
import io.trialgate.ports.TrialExecutor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose workers are in this process, for testing what a fleet does without its server. It keeps nothing if the
 * process ends. A call that throws is made again, on the next worker.
 */
public final class LocalExecutor implements TrialExecutor {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Labour> workers = new CopyOnWriteArrayList<>();
    private final Map<String, Running> jobs = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();

    @Override
    public void submit(Job job) {
        jobs.computeIfAbsent(job.id(), id -> new Running(job));
    }

    @Override
    public Standing await(Job job, Duration patience) throws InterruptedException {
        Running running = jobs.get(job.id());
        return running == null
                ? new Standing(true, 0, null)
                : new Standing(
                        running.ended.await(patience.toNanos(), TimeUnit.NANOSECONDS),
                        running.done.get(),
                        running.trouble);
    }

    @Override
    public void cancel(Job job) {
        Running running = jobs.get(job.id());
        if (running != null) {
            running.cancelled = true;
        }
    }

    /** Every worker serves every queue, with any number of slots. */
    @Override
    public Serving serve(String queue, int slots, Labour labour) {
        workers.add(labour);
        return () -> workers.remove(labour);
    }

    @Override
    public void close() {
        jobs.values().forEach(running -> running.cancelled = true);
        threads.shutdown();
    }

    private final class Running {
        private final Job job;
        private final CountDownLatch ended = new CountDownLatch(1);
        private final AtomicLong done = new AtomicLong();
        private final CompletionService<Labour.Yield> lanes = new ExecutorCompletionService<>(threads);
        private @Nullable CostLimit limit;
        private int underWay;
        private boolean halted;
        private volatile boolean cancelled;
        private volatile @Nullable String trouble;

        Running(Job job) {
            this.job = job;
            this.limit = job.costLimit();
            threads.execute(this::run);
        }

        private void run() {
            try {
                for (Labour.Cursor next = Labour.Cursor.START; next != null && !halted; ) {
                    Labour.Cursor cursor = next;
                    Labour.Page page = call(worker -> worker.plan(job, cursor));
                    done.addAndGet(page.passedOver());
                    for (Labour.Slice slice : page.slices()) {
                        handOut(slice);
                    }
                    while (underWay > 0) {
                        takeIn();
                    }
                    next = page.next();
                }
                var unused = call(worker -> {
                    worker.finish(job);
                    return job;
                });
            } catch (InterruptedException | ExecutionException | CancellationException e) {
                trouble = "it was cancelled";
            } finally {
                ended.countDown();
            }
        }

        private void handOut(Labour.Slice slice) throws InterruptedException, ExecutionException {
            while (underWay >= job.concurrency()
                    || (limit != null && !slice.critical() && limit.mustWaitFor(underWay))) {
                takeIn();
            }
            if (!halted && (limit == null || slice.critical() || !limit.reached())) {
                underWay++;
                var unused = lanes.submit(() -> call(worker -> worker.work(job, slice, () -> cancelled)));
            }
        }

        private void takeIn() throws InterruptedException, ExecutionException {
            Labour.Yield result = lanes.take().get();
            underWay--;
            done.addAndGet(result.trials());
            halted |= result.halt();
            limit = limit == null ? null : limit.plus(result.charge());
        }

        private <T> T call(Function<Labour, T> task) throws InterruptedException {
            while (!cancelled) {
                List<Labour> present = List.copyOf(workers);
                try {
                    if (!present.isEmpty()) {
                        return task.apply(present.get(Math.floorMod(turn.getAndIncrement(), present.size())));
                    }
                    trouble = "no worker listens";
                } catch (RuntimeException e) {
                    trouble = e.getMessage();
                }
                Thread.sleep(10);
            }
            throw new CancellationException();
        }
    }
}
