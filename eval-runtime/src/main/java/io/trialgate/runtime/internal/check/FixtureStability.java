package io.trialgate.runtime.internal.check;

import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Environment;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.trial.ControlTrial;
import io.trialgate.runtime.internal.trial.Observation;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Finds a fixture that does not open to the same state: a second time, after a trial, or when built again. Thread-safe. */
final class FixtureStability {
    private static final int MAX_REMEMBERED = 1000;

    /** SQL's clock counts whole seconds, so a fixture that reads it differs only after a second. */
    private static final Duration TICK = Duration.ofMillis(1050);

    private final CheckContext context;
    private final Map<Value, Opening> openings = new ConcurrentHashMap<>();
    private final Set<Value> reported = ConcurrentHashMap.newKeySet();
    private volatile long lastOpened;

    private record Opening(InspectedCase inspected, Fingerprint state) {}

    FixtureStability(CheckContext context) {
        this.context = context;
    }

    void beforeUse(ControlRunner controls) throws Failure, InterruptedException {
        InspectedCase inspected = controls.inspected();
        Environment environment = controls.loadedTools().environment();
        if (environment == null || !environment.showsState() || openings.containsKey(fixture(inspected))) {
            return;
        }
        Optional<Opening> first = state(inspected).map(state -> new Opening(inspected, state));
        if (first.isPresent()) {
            compare(first.get(), "the second time");
            if (openings.size() < MAX_REMEMBERED) {
                openings.putIfAbsent(fixture(inspected), first.get());
                lastOpened = System.nanoTime();
            } else {
                context.note("only " + Words.count(MAX_REMEMBERED, "fixture")
                        + " were compared after use and when built again");
            }
        }
    }

    void afterUse(ControlRunner controls) throws Failure, InterruptedException {
        Opening first = openings.get(fixture(controls.inspected()));
        if (first != null) {
            compare(first, "after a trial has used it");
        }
    }

    void finish() throws InterruptedException {
        if (openings.isEmpty()) {
            return;
        }
        TimeUnit.NANOSECONDS.sleep(TICK.toNanos() - (System.nanoTime() - lastOpened));
        if (!context.eval().loadedTools().users().forgetFixtures()) {
            context.note("fixtures were not built again, since a run is using them");
            return;
        }
        for (Opening first : openings.values()) {
            try {
                compare(first, "when it is built again, as for the next run");
            } catch (Failure failure) {
                context.found(
                        Check.ENVIRONMENT_ERROR,
                        subject(first.inspected()),
                        "the fixture could not be built again",
                        failure.getMessage());
            }
        }
    }

    private void compare(Opening first, String when) throws Failure, InterruptedException {
        InspectedCase inspected = first.inspected();
        if (state(inspected).filter(state -> !state.equals(first.state())).isPresent()
                && reported.add(fixture(inspected))) {
            context.found(Check.UNSTABLE_FIXTURE, subject(inspected), "the fixture opens to another state " + when);
        }
    }

    private Optional<Fingerprint> state(InspectedCase inspected) throws Failure, InterruptedException {
        return context.trialContext().call(() -> openAndHash(inspected));
    }

    private Optional<Fingerprint> openAndHash(InspectedCase inspected) throws Failure, InterruptedException {
        try (Observation fresh = ControlTrial.observe(
                context.eval().loadedTools(),
                inspected.suite(),
                inspected.testCase(),
                0,
                CaseControls.NOTHING,
                List.of())) {
            return Optional.of(Fingerprint.of(fresh.state().state()));
        } catch (IllegalStateException | UncheckedIOException e) {
            context.note("a fixture's state is too large or could not be read, so it was not compared");
            return Optional.empty();
        }
    }

    private static FindingSubject subject(InspectedCase inspected) {
        return fixture(inspected).isMissing() ? FindingSubject.EVAL : inspected.subject();
    }

    private static Value fixture(InspectedCase inspected) {
        return inspected.testCase().setup().fixture();
    }
}
