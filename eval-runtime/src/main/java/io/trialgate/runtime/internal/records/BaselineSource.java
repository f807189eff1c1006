package io.trialgate.runtime.internal.records;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.domain.results.Baseline;
import io.trialgate.store.BaselineFile;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunResult;
import io.trialgate.store.StoredRun;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A baseline, read only when it is needed, since it can be large.
 *
 * @param version a digest that changes when its content does
 * @param run null for a file
 */
public record BaselineSource(
        String name,
        String version,
        Supplier<Baseline> scores,
        @Nullable StoredRun run) {
    public static BaselineSource of(StoredRun run) {
        return new BaselineSource(run.record().id(), run.version(), () -> Totals.scores(run), run);
    }

    public static BaselineSource of(Path file) {
        return of(file.toString(), BaselineFile.open(file));
    }

    public static BaselineSource of(String file, byte[] copy) {
        return of(file, BaselineFile.open(file, copy));
    }

    private static BaselineSource of(String file, BaselineFile opened) {
        return new BaselineSource(file, opened.digest(), opened::read, null);
    }

    /** A segment's result, which names the baseline that it was decided with, if there was one. */
    public static RunResult resultWith(
            @Nullable BaselineSource baseline,
            Instant ended,
            @Nullable String stopped,
            ModelRevisions revisions,
            Outcome outcome) {
        return baseline == null
                ? new RunResult(ended, stopped, null, null, revisions, outcome)
                : new RunResult(ended, stopped, baseline.name, baseline.version, revisions, outcome);
    }
}
