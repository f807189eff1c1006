package io.trialgate.grader.deterministic;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Failure;
import io.trialgate.ports.FinalState;
import io.trialgate.ports.Options;
import io.trialgate.ports.TrialView;
import java.util.List;

/** The final state is that of a fresh environment after the case's reference calls. */
final class SameStateGrader implements BuiltInGrader {
    private final IgnoredParts ignored;
    private final boolean anyOrder;

    SameStateGrader(Options options) {
        ignored = IgnoredParts.of(options.texts("ignore"));
        anyOrder = options.flag("any_order", false);
        for (String key : List.of("actual", "expected", "value", "extract")) {
            if (options.has(key)) {
                options.problem(
                        key,
                        "same_state compares the whole state with the reference's, so it takes no '" + key
                                + "'; leave parts out with 'ignore'");
            }
        }
    }

    @Override
    public boolean readsReference() {
        return true;
    }

    @Override
    public Grade grade(TrialView trial) throws Failure, InterruptedException {
        FinalState.Snapshot reference = trial.referenceState();
        Value expected = ignored.removeFrom(reference.value());
        if (expected.isAbsent()
                || (expected.isEmptyContainer() && !reference.value().isEmptyContainer())) {
            throw Failure.grader("the reference's state has nothing left to compare");
        }
        StateDifferences differences = new StateDifferences(
                expected, ignored.removeFrom(trial.finalState().value()), anyOrder || reference.hasTables());
        return differences.isEmpty() ? Grade.pass() : Grade.fail("the state is not the reference's: " + differences);
    }
}
