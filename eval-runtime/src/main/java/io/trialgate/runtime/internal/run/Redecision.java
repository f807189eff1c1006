package io.trialgate.runtime.internal.run;

import io.trialgate.domain.gate.Outcome;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.records.BaselineSource;
import io.trialgate.runtime.internal.records.RunContext;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.GateSegment;
import io.trialgate.store.ModelRevisions;
import io.trialgate.store.RunResult;
import io.trialgate.store.RunStore;
import io.trialgate.store.StoredRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides a stored run again by its own rules, with every review so far. */
public record Redecision(RunStore runStore, Clock clock, RunSettings settings) {

    public void decide(StoredRun stored) {
        GateSegment segment = new GateSegment(stored, runStore.chain(), clock.instant());
        Optional<RunResult> earlier = segment.earlier();
        BaselineSource baseline = settings.baseline() != null
                ? settings.baseline()
                : earlier.map(result -> sameBaseline(runStore, result)).orElse(null);
        if (baseline != null && baseline.name().equals(stored.record().id())) {
            throw new InvalidInputException(
                    "run " + baseline.name() + " cannot be its own baseline; name an earlier run by its id");
        }
        baseline = new Regrades(runStore, clock).match(baseline, stored.record(), settings.listener());
        Outcome outcome = Totals.decide(
                segment.run(), baseline == null ? null : baseline.scores().get(), settings.executor());
        segment.store(
                RunContext.ofSegment(new EnvironmentVariables(System.getenv())),
                BaselineSource.resultWith(
                        baseline,
                        clock.instant(),
                        segment.isEarly()
                                ? RunResult.UNFINISHED
                                : earlier.map(RunResult::stopped).orElse(null),
                        earlier.map(RunResult::revisions).orElse(ModelRevisions.NONE),
                        outcome));
    }

    /** The baseline of an earlier result, which must be just as it was. */
    static @Nullable BaselineSource sameBaseline(RunStore runStore, RunResult earlier) {
        String name = earlier.baseline();
        if (name == null) {
            return null;
        }
        Optional<BaselineSource> found = runStore.runs(name::equals)
                .findFirst()
                .map(BaselineSource::of)
                .or(() ->
                        Optional.of(Path.of(name)).filter(Files::isRegularFile).map(BaselineSource::of));
        String compared = "this run was compared with " + name + ", which ";
        if (found.isEmpty()) {
            throw new InvalidInputException(compared + "is neither a run in this store nor a file that can be found"
                    + " from here; say where it is with --baseline");
        } else if (!found.get().version().equals(earlier.baselineVersion())) {
            throw new InvalidInputException(compared + (earlier.baselineVersion() == null ? "may have" : "has")
                    + " changed since; to compare with it as it is now, give --baseline " + name);
        }
        return found.get();
    }
}
