package io.trialgate.testkit;

import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** Makes a run that did not pass fail the test factory, and also the gate's test or else the first selected test. */
final class GateEnforcer {
    private final Run run;
    private final Optional<String> refusal;
    private final AtomicBoolean delivered = new AtomicBoolean();

    GateEnforcer(Run run, Optional<Path> report) {
        this.run = run;
        this.refusal = refusal(run)
                .map(why ->
                        why + report.map(file -> "\n  report: " + file.toUri()).orElse(""));
    }

    boolean isPass() {
        return refusal.isEmpty();
    }

    DynamicTest gate() {
        String decision = run.stopped().isPresent() ? "stopped" : Words.of(run.decision());
        return named(
                "gate: " + decision + (run.outcome().partial() ? " (partial)" : "")
                        + (run.outcome().isEarly() ? " (quick)" : ""),
                () -> {
                    delivered.set(true);
                    if (refusal.isPresent()) {
                        throw TestOutcomes.failed(refusal.get());
                    }
                });
    }

    DynamicTest test(String name, Executable body) {
        return named(name, () -> {
            try {
                body.execute();
            } catch (AssertionError | RuntimeException own) {
                deliver(own.getMessage() + "\n");
                throw own;
            }
            deliver(name + " passed, but ");
        });
    }

    /** Surefire can try failed tests again until one run is lucky, but it does not forgive a factory that failed. */
    void failFactory() {
        deliver("");
        if (refusal.isPresent()) {
            throw TestOutcomes.failed(refusal.get().lines().findFirst().orElseThrow());
        }
    }

    /**
     * Surefire names a dynamic test by its position, unless it has a source that is no method. It takes tests of one class with
     * the same name for tries of one test, so each name has the eval's.
     */
    private DynamicTest named(String name, Executable body) {
        return DynamicTest.dynamicTest(
                name + " [" + run.manifest().eval() + "]", URI.create("trialgate:" + run.id()), body);
    }

    private void deliver(String lead) {
        if (refusal.isPresent() && !delivered.getAndSet(true)) {
            throw TestOutcomes.failed(lead + refusal.get());
        }
    }

    private static Optional<String> refusal(Run run) {
        try {
            run.requirePass();
            return Optional.empty();
        } catch (AssertionError refused) {
            return Optional.of(String.valueOf(refused.getMessage()));
        }
    }
}
