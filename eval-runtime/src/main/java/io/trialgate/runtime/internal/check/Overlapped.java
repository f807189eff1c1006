package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** An inspection that mostly waits for judges, and so takes several cases at once however few cores there are. */
final class Overlapped implements Inspection, AutoCloseable {
    private final Inspection inspection;
    private final ExecutorService threads;

    Overlapped(Inspection inspection, int atOnce) {
        this.inspection = inspection;
        this.threads = Executors.newFixedThreadPool(
                atOnce,
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("trialgate-check")
                        .build());
    }

    @Override
    public void inspect(InspectedCase inspected) throws InterruptedException {
        inspection.inspect(inspected);
    }

    @Override
    public void inspectRetired(InspectedCase inspected) {
        inspection.inspectRetired(inspected);
    }

    @Override
    public void inspectAll(List<InspectedCase> inspectedCases) throws InterruptedException {
        List<Callable<InspectedCase>> jobs = inspectedCases.stream()
                .<Callable<InspectedCase>>map(inspected -> () -> {
                    inspect(inspected);
                    return inspected;
                })
                .toList();
        try {
            for (Future<InspectedCase> job : threads.invokeAll(jobs)) {
                job.get();
            }
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(cause, InterruptedException.class);
            Throwables.throwIfUnchecked(cause);
            throw new IllegalStateException(cause);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
