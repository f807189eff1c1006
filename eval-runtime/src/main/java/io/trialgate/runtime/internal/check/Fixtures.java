package io.trialgate.runtime.internal.check;

import io.trialgate.domain.health.Check;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Failure;
import io.trialgate.runtime.internal.trial.Rehearsal;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Finds a fixture that does not open to the same state: a second time, after a trial, or when built again. Thread-safe. */
final class Fixtures {
    private static final int MOST_REMEMBERED = 1000;

    /** The clock of SQL ticks in seconds, so a fixture that reads it shows that only after one. */
    private static final Duration TICK = Duration.ofMillis(1050);

    private final Checkup checkup;
    private final Map<Value, Opening> openings = new ConcurrentHashMap<>();
    private final Set<Value> reported = ConcurrentHashMap.newKeySet();
    private volatile long lastOpened;

    private record Opening(Specimen specimen, Fingerprint state) {}

    Fixtures(Checkup checkup) {
        this.checkup = checkup;
    }

    void beforeUse(Bench bench) throws Failure, InterruptedException {
        Specimen specimen = bench.specimen();
        if (bench.toolbox().environment() == null || openings.containsKey(fixture(specimen))) {
            return;
        }
        Optional<Opening> first = state(specimen).map(state -> new Opening(specimen, state));
        if (first.isPresent()) {
            compare(first.get(), "the second time");
            if (openings.size() < MOST_REMEMBERED) {
                openings.putIfAbsent(fixture(specimen), first.get());
                lastOpened = System.nanoTime();
            } else {
                checkup.note("only " + Words.count(MOST_REMEMBERED, "fixture")
                        + " were compared after use and when built again");
            }
        }
    }

    void afterUse(Bench bench) throws Failure, InterruptedException {
        Opening first = openings.get(fixture(bench.specimen()));
        if (first != null) {
            compare(first, "after a trial has used it");
        }
    }

    void finish() throws InterruptedException {
        if (openings.isEmpty()) {
            return;
        }
        TimeUnit.NANOSECONDS.sleep(TICK.toNanos() - (System.nanoTime() - lastOpened));
        if (!checkup.eval().toolbox().forgetFixtures()) {
            checkup.note("fixtures were not built again, since a run is using them");
            return;
        }
        for (Opening first : openings.values()) {
            try {
                compare(first, "when it is built again, as for the next run");
            } catch (Failure failure) {
                checkup.found(
                        Check.ENVIRONMENT_ERROR,
                        site(first.specimen()),
                        "the fixture could not be built again",
                        failure.getMessage());
            }
        }
    }

    private void compare(Opening first, String when) throws Failure, InterruptedException {
        Specimen specimen = first.specimen();
        if (state(specimen).filter(state -> !state.equals(first.state())).isPresent()
                && reported.add(fixture(specimen))) {
            checkup.found(Check.UNSTABLE_FIXTURE, site(specimen), "the fixture opens to another state " + when);
        }
    }

    private Optional<Fingerprint> state(Specimen specimen) throws Failure, InterruptedException {
        try (Rehearsal fresh =
                Rehearsal.of(checkup.eval().toolbox(), specimen.suite(), specimen.testCase(), Scripts.NOTHING)) {
            return Optional.of(Fingerprint.of(fresh.state().state()));
        } catch (IllegalStateException | UncheckedIOException e) {
            checkup.note("a fixture's state is too large or could not be read, so it was not compared");
            return Optional.empty();
        }
    }

    private static Site site(Specimen specimen) {
        return fixture(specimen).isMissing() ? Site.EVAL : specimen.site();
    }

    private static Value fixture(Specimen specimen) {
        return specimen.testCase().setup().fixture();
    }
}
