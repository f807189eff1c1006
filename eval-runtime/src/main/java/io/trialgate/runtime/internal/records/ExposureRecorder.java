package io.trialgate.runtime.internal.records;

import com.google.common.base.Suppliers;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.EnvironmentVariables;
import io.trialgate.store.ExposureLog;
import io.trialgate.store.HoldoutSketch;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import io.trialgate.store.StoredSuiteCases;
import java.time.Clock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records the holdouts that one occasion exposes: a run, an export or a segment of review. Thread-safe. */
public final class ExposureRecorder {
    private final Clock clock;
    private final Exposure.Kind kind;
    private final Value context;
    private final String by;
    private final Set<String> revealed = new HashSet<>();
    private final Supplier<UUID> occasion = Suppliers.memoize(UUID::randomUUID);

    /** With no name, it is by whoever runs this process. */
    public ExposureRecorder(Clock clock, Exposure.Kind kind, @Nullable String name) {
        this(clock, kind, name, RunContext.ofSegment(new EnvironmentVariables(System.getenv())));
    }

    public ExposureRecorder(Clock clock, Exposure.Kind kind, @Nullable String name, Value context) {
        Value actor = context.at("/ci/actor");
        this.clock = clock;
        this.kind = kind;
        this.context = context;
        this.by = name != null ? name : (actor.text().equals(RunContext.UNKNOWN) ? context.get("user") : actor).text();
    }

    /** Call it before any text of a stored suite is shown. It records a holdout once, and nothing else. */
    public synchronized void reveal(StoredRun run, RunRecord.StoredSuite suite) {
        if (suite.plan().kind() == SuiteKind.HOLDOUT && !revealed.contains(suite.name())) {
            HoldoutSketch cases = new HoldoutSketch();
            new StoredSuiteCases(run, suite).cases().forEach(cases::add);
            var unused = record(ExposureLog.beside(run), run.record(), suite.name(), cases);
            revealed.add(suite.name());
        }
    }

    /** True if it has recorded a holdout of a stored run. */
    public synchronized boolean hasRevealed() {
        return !revealed.isEmpty();
    }

    /** Records a holdout whose text is taken from its file, and not from a run. */
    public void reveal(ExposureLog log, String eval, String suite, HoldoutSketch cases) {
        var unused = log.add(
                cases,
                occasion.get(),
                context,
                number -> new Exposure(clock.instant(), kind, eval, suite, "", by, number));
    }

    /** Records the holdouts that a new run takes, and returns its record with their counts. */
    public RunRecord begin(ExposureLog log, RunRecord run, Map<String, HoldoutSketch> holdouts) {
        return run.withSuites(run.suites().stream()
                .map(suite -> {
                    HoldoutSketch cases = holdouts.get(suite.name());
                    return cases == null ? suite : suite.exposed(record(log, run, suite.name(), cases));
                })
                .toList());
    }

    private long record(ExposureLog log, RunRecord run, String suite, HoldoutSketch cases) {
        return log.add(
                cases,
                occasion.get(),
                context,
                number -> new Exposure(clock.instant(), kind, run.manifest().eval(), suite, run.id(), by, number));
    }
}
