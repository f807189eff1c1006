package io.trialgate.testkit;

import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Trialgate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/**
 * An eval as JUnit dynamic tests: one for the gate, and one for each case under its suite.
 *
 * <pre>{@code
 * @TestFactory Stream<DynamicNode> release() { return EvalTests.of(eval); }
 * }</pre>
 *
 * <p>The gate decides the build. A case that did not pass is red if it is behind the decision, and aborted otherwise.
 * Anything but a finished {@code pass} is red, whichever of the tests are selected.
 *
 * <p>The eval is run when the method is called. A suite lists up to 1,000 cases that passed and 1,000 that did not, and
 * any that the gate names; the rest are counted. The HTML and Markdown reports are left in
 * {@code target/trialgate}, or in the folder that the system property {@code trialgate.reports} names.
 */
public final class EvalTests {
    private EvalTests() {}

    /** Runs an eval in memory. */
    public static Stream<DynamicNode> of(Eval eval) {
        return of(eval, new RunOptions());
    }

    /** Runs an eval in memory, with a baseline, holdouts or other options. */
    public static Stream<DynamicNode> of(Eval eval, RunOptions options) {
        return of(Trialgate.builder().build(), eval, options);
    }

    /** Runs an eval into the caller's store, which must stay open until the tests have run. */
    public static Stream<DynamicNode> of(Trialgate trialgate, Eval eval) {
        return of(trialgate, eval, new RunOptions());
    }

    /** Like {@link #of(Trialgate, Eval)}, with options. */
    public static Stream<DynamicNode> of(Trialgate trialgate, Eval eval, RunOptions options) {
        return of(trialgate.run(eval, options));
    }

    /** Shows a run that was already made. */
    public static Stream<DynamicNode> of(Run run) {
        GateEnforcer enforcer = new GateEnforcer(run, TestReports.write(run));
        Stream<DynamicNode> suites =
                run.outcome().suites().stream().map(suite -> new SuiteNodes(run, suite, enforcer).container());
        Stream<DynamicNode> leftOut = run.leftOut().stream()
                .map(suite -> enforcer.test(suite.name() + " (left out)", () -> {
                    throw TestOutcomes.aborted(
                            "of this suite, only critical cases were run; see RunOptions.suite and RunOptions.holdout");
                }));
        return Stream.concat(Stream.concat(Stream.of(enforcer.gate()), suites), leftOut)
                .onClose(enforcer::failFactory);
    }

    /** Runs an eval file on the class path. For more choices, start from {@link Eval#fromResource}. */
    public static Stream<DynamicNode> ofResource(String name) {
        return of(Eval.fromResource(name).build());
    }

    /** Runs an eval file on the class path, with Java code in place of the file's target. */
    public static Stream<DynamicNode> ofResource(String name, Target target) {
        return of(Eval.fromResource(name).target(target).build());
    }
}
