package io.trialgate.testkit;

import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** Makes a run that did not pass fail the test factory, and also the gate's test or else the first selected test. */
final class GateEnforcer {
    private final Run run;
    private final Optional<String> refusal;
    private final AtomicBoolean delivered = new AtomicBoolean();

    GateEnforcer(Run run) {
        this.run = run;
        this.refusal = refusal(run);
    }

    boolean isPass() {
        return refusal.isEmpty();
    }

    DynamicTest gate() {
        String decision = run.stopped().isPresent() ? "stopped" : Words.of(run.decision());
        return DynamicTest.dynamicTest("gate: " + decision + (run.outcome().partial() ? " (partial)" : ""), () -> {
            delivered.set(true);
            if (refusal.isPresent()) {
                throw TestOutcomes.failed(refusal.get());
            }
        });
    }

    DynamicTest test(String name, Executable body) {
        return DynamicTest.dynamicTest(name, () -> {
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
