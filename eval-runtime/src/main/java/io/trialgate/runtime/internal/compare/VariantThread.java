package io.trialgate.runtime.internal.compare;

import io.trialgate.domain.Workload;
import io.trialgate.runtime.internal.call.RateLimiters;
import io.trialgate.runtime.internal.pipeline.Admission;
import io.trialgate.runtime.internal.pipeline.EarlyStopping;
import io.trialgate.runtime.internal.pipeline.RunGroup;
import io.trialgate.runtime.internal.pipeline.SharedLimits;
import io.trialgate.store.StoredRun;
import java.math.BigDecimal;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread on which one variant's run is made. Once the run is known to be valid, it waits for the others. */
final class VariantThread implements RunGroup {
    /** Completes when the run is known to be valid, or has ended without being so. */
    final CompletableFuture<Workload> validated = new CompletableFuture<>();

    final CompletableFuture<StoredRun> ended = new CompletableFuture<>();

    private final SharedLimits limits;
    private final RateLimiters pacing;
    private final CompletableFuture<Boolean> allValid;
    private final EarlyStopping stopping;
    private Admission admission = Admission.UNLIMITED;

    VariantThread(
            SharedLimits limits, RateLimiters pacing, CompletableFuture<Boolean> allValid, EarlyStopping stopping) {
        this.stopping = stopping;
        this.limits = limits;
        this.pacing = pacing;
        this.allValid = allValid;
    }

    /** Makes the run. {@code onFailure} is called if that throws. */
    void start(Supplier<StoredRun> run, Runnable onFailure) {
        Thread thread = new Thread(() -> make(run, onFailure), "trialgate-variant");
        thread.setDaemon(true);
        thread.start();
    }

    private void make(Supplier<StoredRun> run, Runnable onFailure) {
        try {
            ended.complete(run.get());
        } catch (RuntimeException | Error e) {
            onFailure.run();
            ended.completeExceptionally(e);
        } finally {
            validated.complete(Workload.NONE);
            admission.leave();
        }
    }

    @Override
    public void awaitAllValid(Supplier<Workload> open) {
        Workload workload = open.get();
        admission = limits.join(workload.trials());
        validated.complete(workload);
        if (!allValid.join()) {
            throw new CancellationException("cancelled");
        }
    }

    @Override
    public Admission admission(StoredRun run, @Nullable BigDecimal maxCost) {
        return admission;
    }

    @Override
    public boolean isComparison() {
        return true;
    }

    @Override
    public EarlyStopping earlyStopping() {
        return stopping;
    }

    @Override
    public RateLimiters pacing() {
        return pacing;
    }
}
