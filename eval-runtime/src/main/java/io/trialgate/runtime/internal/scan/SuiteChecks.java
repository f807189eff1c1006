package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;

/** Reports what can be told of a suite only once all its cases are counted. */
final class SuiteChecks {
    private SuiteChecks() {}

    static void report(LoadedEval eval, LoadedSuite suite, ScanCounts found, Problems problems) {
        if (found.trialCounts.cardinality() > 1) {
            int most = found.trialCounts.length() - 1;
            problems.warn(
                    suite.location(),
                    "the cases of suite '" + suite.name() + "' have from " + found.trialCounts.nextSetBit(0) + " to "
                            + most + " recorded trials; if each should have " + most + ", say 'trials: " + most
                            + "' and the missing ones count as not run");
        }
        if (eval.target().model() != null
                && eval.target().pricing().price() == null
                && suite.graders().shared().entries().stream()
                        .anyMatch(entry -> entry.grader().readsCost())) {
            problems.warn(
                    suite.location(),
                    "a cost grader cannot pass while the cost is unknown; give the target 'price: {input: …, output: …}', for a million tokens");
        }
        if (found.withCanary > 0) {
            problems.warn(
                    suite.location(),
                    "suite '" + suite.name() + "' has " + Words.count(found.withCanary, "case")
                            + " with a holdout's canary, now treated as restricted; look for what was copied from the holdout");
        }
        if (found.criticalLeftOut > 0) {
            problems.warn(
                    suite.location(),
                    "holdout suite '" + suite.name() + "' has " + Words.count(found.criticalLeftOut, "critical case")
                            + ", which only --holdout runs");
        }
        if (found.active == 0 && !problems.any()) {
            problems.add(
                    suite.location(),
                    "suite '" + suite.name() + "' has no cases"
                            + (found.cases.size() > 0 ? " that are not retired" : "") + ", so it would check nothing");
        }
    }
}
