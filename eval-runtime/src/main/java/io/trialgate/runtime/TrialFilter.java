package io.trialgate.runtime;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.support.bulk.ReadAhead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which of a run's trials to read. By default, all of them. */
public final class TrialFilter {
    private Predicate<String> suites = suite -> true;
    private BiPredicate<CaseLabel, Trial> trials = (label, trial) -> true;
    private boolean restrictedText;

    public TrialFilter suite(String name) {
        suites = suites.and(name::equals);
        return this;
    }

    public TrialFilter cases(Predicate<CaseLabel> wanted) {
        return trials((label, trial) -> wanted.test(label));
    }

    public TrialFilter status(Predicate<Status> wanted) {
        return trials((label, trial) -> wanted.test(trial.status()));
    }

    /** Shows the text of restricted cases too. A holdout's text is never shown. */
    public TrialFilter withRestrictedText() {
        restrictedText = true;
        return this;
    }

    TrialFilter trials(BiPredicate<CaseLabel, Trial> wanted) {
        trials = trials.and(wanted);
        return this;
    }

    /** The caller's predicates are asked on its own thread, between the reading of results and that of text. */
    Stream<TrialRecord> read(StoredRun run) {
        Iterable<List<Supplier<TrialRecord>>> chosen = eachBatch(run, this::choose);
        return flatten(ReadAhead.of(
                Iterables.filter(chosen, some -> !some.isEmpty()),
                some -> some.stream().map(Supplier::get).toList()));
    }

    /** What {@code reader} finds in each batch of the chosen suites. */
    <T> Stream<T> batches(StoredRun run, BiFunction<RunRecord.StoredSuite, StoredBatch, Iterable<T>> reader) {
        return flatten(eachBatch(run, reader));
    }

    private <T> Iterable<T> eachBatch(StoredRun run, BiFunction<RunRecord.StoredSuite, StoredBatch, T> reader) {
        StoredRun.Rows rows = run.rows();
        return Iterables.concat(run.record().suites().stream()
                .filter(suite -> suites.test(suite.name()))
                .map(suite -> Iterables.transform(
                        ReadAhead.of(suite.batches(), rows::batch), batch -> reader.apply(suite, batch)))
                .toList());
    }

    /** Not flatMap, which reads a whole suite before it hands on the first trial to an iterator. */
    private static <T> Stream<T> flatten(Iterable<? extends Iterable<T>> batches) {
        return Streams.stream(Iterables.concat(batches));
    }

    private List<Supplier<TrialRecord>> choose(RunRecord.StoredSuite suite, StoredBatch batch) {
        List<Supplier<TrialRecord>> found = new ArrayList<>();
        for (CaseResult result : batch.results()) {
            for (Trial trial : result.trials()) {
                if (trials.test(result.label(), trial)) {
                    found.add(() -> record(suite, batch, result.label(), trial));
                }
            }
        }
        return found;
    }

    private TrialRecord record(RunRecord.StoredSuite suite, StoredBatch batch, CaseLabel label, Trial trial) {
        TrialRecord.Disclosure disclosure = suite.keepsText() && batch.isPurged(suite.name(), label.id())
                ? TrialRecord.Disclosure.PURGED
                : trial.sawCanary() ? TrialRecord.Disclosure.CANARY : disclosure(suite, label);
        if (disclosure != TrialRecord.Disclosure.SHOWN) {
            Trial told = disclosure == TrialRecord.Disclosure.CANARY
                    ? batch.explained(label.id(), trial).withoutText()
                    : trial;
            return new TrialRecord(suite.name(), label, told, disclosure, null, Evidence.NONE);
        }
        return new TrialRecord(
                suite.name(),
                label,
                batch.explained(label.id(), trial),
                disclosure,
                batch.testCase(label.id()).orElse(null),
                batch.evidence(label.id(), trial));
    }

    private TrialRecord.Disclosure disclosure(RunRecord.StoredSuite suite, CaseLabel label) {
        if (suite.plan().kind() == SuiteKind.HOLDOUT) {
            return TrialRecord.Disclosure.HOLDOUT;
        } else if (!suite.keepsText()) {
            return TrialRecord.Disclosure.NOT_KEPT;
        }
        return label.restricted() && !restrictedText ? TrialRecord.Disclosure.RESTRICTED : TrialRecord.Disclosure.SHOWN;
    }
}
