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
    public void inspect(Specimen specimen) throws InterruptedException {
        inspection.inspect(specimen);
    }

    @Override
    public void inspectRetired(Specimen specimen) {
        inspection.inspectRetired(specimen);
    }

    @Override
    public void inspectAll(List<Specimen> specimens) throws InterruptedException {
        List<Callable<Specimen>> jobs = specimens.stream()
                .<Callable<Specimen>>map(specimen -> () -> {
                    inspect(specimen);
                    return specimen;
                })
                .toList();
        try {
            for (Future<Specimen> job : threads.invokeAll(jobs)) {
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
