package io.trialgate.runtime.internal.pipeline;

import com.google.common.util.concurrent.Uninterruptibles;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.TargetBuild;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.Threads;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks a target again and again which build it is, and looks at its files, while its trials run. So a deployment or a
 * file that changes and changes back is seen too.
 */
public final class IdentityWatch implements AutoCloseable {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final LoadedEval eval;
    private final StoredRun run;
    private final BooleanSupplier decided;
    private final Value began;
    private final @Nullable FileWatch files;
    private final Threads threads = new Threads("identity", null);
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Once the run is {@code decided} elsewhere, a change is the next deployment and no concern of it. */
    public IdentityWatch(LoadedEval eval, StoredRun run, BooleanSupplier decided) {
        this.decided = decided;
        this.eval = eval;
        this.run = run;
        // A regrade asks the target nothing.
        boolean regrade = run.record().regradeSource() != null;
        Manifest manifest = run.record().manifest();
        TargetBuild build = eval.build();
        this.began = regrade ? Value.MISSING : ReportedIdentity.in(manifest);
        this.files = regrade || build == null ? null : new FileWatch(build, manifest.target(), this::noteChange);
        if (!began.isMissing() || (files != null && files.hasFiles())) {
            threads.tryStart(this::watch);
        }
    }

    /** Looks and asks a last time, and says why that failed, if it did. Until a resume has asked, the run has not finished. */
    public Optional<String> confirm() {
        return check(FileWatch::checkAll);
    }

    /** Notes an edit of the target's files, and asks the target nothing. */
    public void checkFiles() {
        if (files != null) {
            files.checkForEdits();
        }
    }

    private Optional<String> check(Consumer<FileWatch> look) {
        try {
            Optional.ofNullable(files).ifPresent(look);
            if (!began.isMissing()) {
                Value now = ReportedIdentity.ask(eval);
                if (!now.equals(began)) {
                    noteChange("it began as " + shown(began) + ", and became " + shown(now));
                }
            }
            return Optional.empty();
        } catch (UncheckedIOException | CancellationException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private void noteChange(String change) {
        if (!decided.getAsBoolean()) {
            run.folder().noteTargetChange(change);
        }
    }

    /** A run that stops early is not confirmed, and an edit might be undone before it is resumed. */
    @Override
    public void close() {
        ended.countDown();
        threads.join(System.nanoTime() + INTERVAL.toNanos());
        checkFiles();
    }

    private void watch() {
        while (!Uninterruptibles.awaitUninterruptibly(ended, INTERVAL)) {
            var unused = check(FileWatch::checkForEdits);
        }
    }

    private static String shown(Value identity) {
        return Words.shorten(identity.toString(), 200);
    }
}
