package io.trialgate.runtime.internal.pipeline;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.Threads;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/**
 * Asks a target again and again which build it is, while its trials run, so that a deployment that changes and changes
 * back is seen too.
 */
public final class IdentityWatch implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final LoadedEval eval;
    private final StoredRun run;
    private final BooleanSupplier decided;
    private final Value began;
    private final Threads threads = new Threads("identity", null);
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Once the run is {@code decided} elsewhere, a change is the next deployment and no concern of it. */
    public IdentityWatch(LoadedEval eval, StoredRun run, BooleanSupplier decided) {
        this.decided = decided;
        this.eval = eval;
        this.run = run;
        // A regrade asks the target nothing.
        this.began = run.record().regradeSource() != null
                ? Value.MISSING
                : ReportedIdentity.in(run.record().manifest());
        if (!began.isMissing()) {
            threads.tryStart(this::watch);
        }
    }

    /** Asks a last time, and says why that failed, if it did. Until a resume has asked, the run has not finished. */
    public Optional<String> confirm() {
        try {
            if (!began.isMissing()) {
                Value now = ReportedIdentity.ask(eval);
                if (!now.equals(began) && !decided.getAsBoolean()) {
                    run.folder().noteTargetChange("it began as " + shown(began) + ", and became " + shown(now));
                }
            }
            return Optional.empty();
        } catch (UncheckedIOException | CancellationException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public void close() {
        ended.countDown();
        threads.join(System.nanoTime() + INTERVAL.toNanos());
    }

    private void watch() {
        while (!Uninterruptibles.awaitUninterruptibly(ended, INTERVAL)) {
            var unused = confirm();
        }
    }

    private static String shown(Value identity) {
        return Words.shorten(identity.toString(), 200);
    }
}
