package io.trialgate.testkit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.collect.Streams;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.ResultPhrases;
import io.trialgate.domain.results.SuiteResult;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.Run;
import io.trialgate.runtime.TrialFilter;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;

/** A suite's tests, each made when JUnit reaches it. */
final class SuiteNodes extends AbstractIterator<DynamicNode> {
    /** How many cases are listed that passed, and how many that did not. IDEs and build tools keep every test in memory. */
    private static final int MAX_LISTED = 1000;

    private final SuiteResult suite;
    private final long leftOut;
    private final GateEnforcer enforcer;
    private final GateReasons reasons;
    private final PeekingIterator<TrialRecord> trials;
    private long passed;
    private long others;
    private boolean counted;

    SuiteNodes(Run run, SuiteResult suite, GateEnforcer enforcer) {
        this.suite = suite;
        this.leftOut = run.outcome().trialsLeftOut(suite.figures());
        this.enforcer = enforcer;
        this.reasons = new GateReasons(run.outcome(), suite.name());
        this.trials = Iterators.peekingIterator(run.trials(new TrialFilter()
                        .suite(suite.name())
                        .status(status -> !run.outcome().isLeftOut(status)))
                .iterator());
    }

    DynamicNode container() {
        return DynamicContainer.dynamicContainer(suite.name(), Stream.concat(Streams.stream(this), leftOutTest()));
    }

    /** One skipped test for all the trials that a quick run left out, if there are any. */
    private Stream<DynamicNode> leftOutTest() {
        return leftOut == 0
                ? Stream.empty()
                : Stream.of(enforcer.test(suite.name() + ": other cases (left out)", () -> {
                    throw TestOutcomes.aborted(ResultPhrases.trialsLeftOut(leftOut));
                }));
    }

    @Override
    protected @Nullable DynamicNode computeNext() {
        while (trials.hasNext()) {
            CaseTrials next = nextCase();
            if (reasons.names(next.id()) || (next.passed() ? ++passed : ++others) <= MAX_LISTED) {
                return test(next);
            }
        }
        if (counted || Math.max(passed, others) <= MAX_LISTED) {
            return endOfData();
        }
        counted = true;
        return rest(Math.max(0, passed - MAX_LISTED), Math.max(0, others - MAX_LISTED));
    }

    private CaseTrials nextCase() {
        CaseTrials next = new CaseTrials(requireNonNull(trials.peek()).label().id());
        while (trials.hasNext() && requireNonNull(trials.peek()).label().id().equals(next.id())) {
            next.add(requireNonNull(trials.next()));
        }
        return next;
    }

    private DynamicNode test(CaseTrials each) {
        String name = suite.name() + "/" + each.name();
        if (each.passed()) {
            return enforcer.test(name, () -> {});
        }
        String message = each.explanation();
        boolean failed = each.failed();
        Optional<String> reason = reasons.reasonAgainst(each);
        return enforcer.test(name, () -> {
            if (reason.isEmpty()) {
                throw TestOutcomes.aborted(
                        (enforcer.isPass() ? "the gate tolerates this: " : "this did not decide the gate: ") + message);
            }
            String blamed = message + "\n  gate: " + reason.get();
            if (failed) {
                throw TestOutcomes.failed(blamed);
            }
            throw TestOutcomes.unresolved(blamed);
        });
    }

    private DynamicNode rest(long morePassed, long moreOthers) {
        String name = suite.name() + ": " + Words.count(morePassed + moreOthers, "more case") + ", of which "
                + Words.number(morePassed) + " passed";
        return enforcer.test(name, () -> {
            if (moreOthers > 0) {
                throw TestOutcomes.aborted(Words.count(moreOthers, "more case")
                        + " did not pass; the gate counted them, and Run.trials lists them");
            }
        });
    }
}
