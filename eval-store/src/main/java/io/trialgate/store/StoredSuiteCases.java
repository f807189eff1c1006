package io.trialgate.store;

import com.google.common.collect.Iterables;
import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.collect.FingerprintSet;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.support.bulk.ReadAhead;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * A suite's cases as a run stored them. They are not trusted, since the store does not say whether they came from a data
 * file.
 */
public record StoredSuiteCases(StoredRun run, RunRecord.StoredSuite suite) implements CaseSource {
    /** The manifest's description of the suite. */
    public Value about() {
        return run.record().manifest().dataset().get("suites").get(suite.name());
    }

    /** True if the run included the whole suite, and not only its critical cases. */
    public boolean wasRun() {
        return suite.plan().extent() == SuitePlan.Extent.WHOLE;
    }

    /** Refuses unless the stored cases are exactly those that the manifest names. */
    public void requireWhole() {
        if (!wasRun()) {
            throw refusal("it left that suite out; choose a run that took it");
        } else if (!suite.keepsText()) {
            throw refusal("that suite said 'keep: grades', so no text was stored");
        }
        FingerprintSet found = new FingerprintSet();
        JsonWriter scratch = JsonWriter.canonical();
        cases().forEach(each -> found.add(CaseRows.write(scratch.clear(), each).whole()));
        if (!found.digest().equals(about().at("/cases/digest").text())) {
            throw refusal("only " + Words.number(found.size()) + " of "
                    + about().at("/cases/count").text()
                    + " are left, so they are no longer that version; 'trialgate audit' lists what was purged");
        }
    }

    /** The cases in the order of their source, including retired ones, read a batch at a time. */
    public Iterable<Case> cases() {
        return Iterables.concat(batches(StoredBatch::testCases));
    }

    /** The cases that are not restricted and hold no canary of a holdout. */
    public Iterable<Case> unrestrictedCases() {
        return SuiteGovernance.isRestricted(about())
                ? List.of()
                : Iterables.concat(batches(StoredBatch::unrestrictedCases));
    }

    /** The cases, without those that the run knew for a holdout's although this suite is none. */
    public Iterable<Case> casesOfNoHoldout() {
        return Iterables.concat(batches(StoredBatch::casesOfNoHoldout));
    }

    @Override
    public Cursor open(Problems problems) {
        Iterator<List<Case>> batches = batches(StoredBatch::testCases).iterator();
        return () -> {
            if (!batches.hasNext()) {
                return null;
            }
            List<Case> cases = batches.next();
            return () -> cases.stream()
                    .map(each -> new CaseSource.Entry(each, Location.NONE, List.of()))
                    .toList();
        };
    }

    private Iterable<List<Case>> batches(Function<StoredBatch, List<Case>> chosen) {
        RunRows rows = run.rows();
        return ReadAhead.of(suite.batches(), number -> chosen.apply(rows.batch(number)));
    }

    private InvalidInputException refusal(String why) {
        return new InvalidInputException(
                "run " + run.record().id() + " does not have the cases of suite '" + suite.name() + "': " + why);
    }
}
