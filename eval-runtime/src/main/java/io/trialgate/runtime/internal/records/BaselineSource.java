package io.trialgate.runtime.internal.records;

import io.trialgate.domain.internal.results.Baseline;
import io.trialgate.store.BaselineFile;
import io.trialgate.store.BaselineRef;
import io.trialgate.store.JobFolder;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a run is compared with: another run, a file or nothing. It is read only when it is needed, since it can be large.
 *
 * @param name the run's id or the file's path; null for {@link #NONE}
 * @param version a digest that changes when its content does
 * @param run null unless it is a run
 */
public record BaselineSource(
        @Nullable String name,
        @Nullable String version,
        Supplier<Optional<Baseline>> scores,
        @Nullable StoredRun run) {
    public static final BaselineSource NONE = new BaselineSource(null, null, Optional::empty, null);

    public static BaselineSource of(StoredRun run) {
        run.record().refuseIfTry("be a baseline");
        return new BaselineSource(run.record().id(), run.version(), () -> Optional.of(Totals.scores(run)), run);
    }

    public static BaselineSource of(Path file) {
        return of(file.toString(), BaselineFile.open(file));
    }

    public static BaselineSource of(String file, byte[] copy) {
        return of(file, BaselineFile.open(file, copy));
    }

    private static BaselineSource of(String file, BaselineFile opened) {
        return new BaselineSource(file, opened.digest(), () -> Optional.of(opened.read()), null);
    }

    /** The baseline that the workers of a job compare with. */
    public static BaselineSource of(JobFolder job, RunStore runStore) {
        String name = job.terms().orElseThrow().baseline();
        return name == null
                ? NONE
                : job.baselineFile().map(copy -> of(name, copy)).orElseGet(() -> of(runStore.require(name)));
    }

    /** Empty for {@link #NONE}. */
    public Optional<BaselineRef> ref() {
        return Optional.ofNullable(name).map(given -> new BaselineRef(given, version));
    }

    /** This baseline, or the other if this is {@link #NONE}. */
    public BaselineSource or(Supplier<BaselineSource> other) {
        return name == null ? other.get() : this;
    }
}
