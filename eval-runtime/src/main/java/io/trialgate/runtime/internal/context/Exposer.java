package io.trialgate.runtime.internal.context;

import com.google.common.base.Suppliers;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Exposure;
import io.trialgate.ports.Variables;
import io.trialgate.runtime.internal.store.CaseSketch;
import io.trialgate.runtime.internal.store.ExposureLog;
import io.trialgate.runtime.internal.store.KeptSuite;
import io.trialgate.runtime.internal.store.RunRecord;
import io.trialgate.runtime.internal.store.StoredRun;
import java.time.Clock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records the holdouts that one occasion exposes: a run, an export or a sitting of review. Thread-safe. */
public final class Exposer {
    private final Clock clock;
    private final Exposure.Kind kind;
    private final Value context;
    private final String by;
    private final Set<String> revealed = new HashSet<>();
    private final Supplier<UUID> occasion = Suppliers.memoize(UUID::randomUUID);

    /** With no name, it is by whoever runs this process. */
    public Exposer(Clock clock, Exposure.Kind kind, @Nullable String name) {
        this(clock, kind, name, RunContext.ofSitting(new Variables(System.getenv())));
    }

    public Exposer(Clock clock, Exposure.Kind kind, @Nullable String name, Value context) {
        Value actor = context.at("/ci/actor");
        this.clock = clock;
        this.kind = kind;
        this.context = context;
        this.by = name != null ? name : (actor.text().equals(RunContext.UNKNOWN) ? context.get("user") : actor).text();
    }

    /** Call it before any text of a stored suite is shown. It records a holdout once, and nothing else. */
    public synchronized void reveal(StoredRun run, RunRecord.StoredSuite suite) {
        if (suite.plan().kind() == SuiteKind.HOLDOUT && !revealed.contains(suite.name())) {
            CaseSketch cases = new CaseSketch();
            new KeptSuite(run, suite).cases().forEach(cases::add);
            var unused = record(ExposureLog.beside(run), run.record(), suite.name(), cases);
            revealed.add(suite.name());
        }
    }

    /** Records a holdout whose text is taken from its file, and not from a run. */
    public void reveal(ExposureLog log, String eval, String suite, CaseSketch cases) {
        var unused = log.add(
                cases,
                occasion.get(),
                context,
                number -> new Exposure(clock.instant(), kind, eval, suite, "", by, number));
    }

    /** Records the holdouts that a new run takes, and returns its record with their counts. */
    public RunRecord begin(ExposureLog log, RunRecord run, Map<String, CaseSketch> holdouts) {
        return run.withSuites(run.suites().stream()
                .map(suite -> {
                    CaseSketch cases = holdouts.get(suite.name());
                    return cases == null ? suite : suite.exposed(record(log, run, suite.name(), cases));
                })
                .toList());
    }

    private long record(ExposureLog log, RunRecord run, String suite, CaseSketch cases) {
        return log.add(
                cases,
                occasion.get(),
                context,
                number -> new Exposure(clock.instant(), kind, run.manifest().eval(), suite, run.id(), by, number));
    }
}
