package io.trialgate.runtime.internal.records;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.Trial;
import io.trialgate.domain.TrialRecord;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import io.trialgate.store.StoredSuiteCases;
import io.trialgate.support.bulk.ReadAhead;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads a run's trials in the order of its cases, with only the text that may be shown.
 *
 * @param suites chooses suites by name
 * @param restrictedText true to show restricted cases too; a holdout's text is never shown
 */
public record StoredTrials(StoredRun run, Predicate<String> suites, boolean restrictedText) {
    /** Chooses trials before their text is read. It is asked on the thread that uses the stream. */
    public interface Choice {
        boolean wants(StoredBatch batch, CaseLabel label, Trial trial);
    }

    private record Chosen(StoredBatch batch, List<Supplier<TrialRecord>> trials) {
        /** Reads the first trials now and the rest as they are iterated, so that a batch of large outputs is never in memory whole. */
        Iterable<TrialRecord> read() {
            List<TrialRecord> first = new ArrayList<>();
            while (first.size() < trials.size() && !batch.isFull()) {
                first.add(trials.get(first.size()).get());
            }
            return Iterables.concat(
                    first, Iterables.transform(trials.subList(first.size(), trials.size()), Supplier::get));
        }
    }

    public static StoredTrials of(StoredRun run) {
        return new StoredTrials(run, suite -> true, false);
    }

    public Stream<TrialRecord> read(Choice choice) {
        Iterable<Chosen> chosen = eachBatch((suite, batch) -> new Chosen(batch, choose(suite, batch, choice)));
        return flatten(ReadAhead.of(Iterables.filter(chosen, some -> !some.trials.isEmpty()), Chosen::read));
    }

    /** The trials whose latest rows were written in this segment, less those that were not run. */
    public Stream<TrialRecord> endedIn(int segment) {
        return read((batch, label, trial) ->
                trial.status() != Status.NOT_RUN && batch.segment(label.id(), trial) == segment);
    }

    /** What {@code reader} finds in each batch. */
    public <T> Stream<T> batches(BiFunction<RunRecord.StoredSuite, StoredBatch, Iterable<T>> reader) {
        return flatten(eachBatch(reader));
    }

    private <T> Iterable<T> eachBatch(BiFunction<RunRecord.StoredSuite, StoredBatch, T> reader) {
        RunRows rows = run.rows();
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

    private List<Supplier<TrialRecord>> choose(RunRecord.StoredSuite suite, StoredBatch batch, Choice choice) {
        List<Supplier<TrialRecord>> found = new ArrayList<>();
        for (CaseResult result : batch.results()) {
            for (Trial trial : result.trials()) {
                if (choice.wants(batch, result.label(), trial)) {
                    found.add(() -> record(suite, batch, result.label(), trial));
                }
            }
        }
        return found;
    }

    /** A trial of a batch, with the text that may be shown. */
    public TrialRecord record(RunRecord.StoredSuite suite, StoredBatch batch, CaseLabel label, Trial trial) {
        String id = label.id();
        TrialRecord.Disclosure disclosure = suite.keepsText() && batch.isPurged(suite.name(), id)
                ? TrialRecord.Disclosure.PURGED
                : trial.sawCanary()
                        ? TrialRecord.Disclosure.CANARY
                        : TrialRecord.Disclosure.of(suite.plan().kind(), suite.keepsText(), label, restrictedText);
        if (disclosure == TrialRecord.Disclosure.SHOWN) {
            Case testCase = batch.testCase(id).orElse(null);
            // The labels of earlier versions were restricted by fewer things.
            if (restrictedText
                    || testCase == null
                    || !SuiteGovernance.restricts(new StoredSuiteCases(run, suite).about(), testCase)) {
                return TrialRecord.shown(
                        suite.name(), label, batch.explained(id, trial), testCase, batch.evidence(id, trial));
            }
            disclosure = TrialRecord.Disclosure.RESTRICTED;
        }
        Trial told = disclosure == TrialRecord.Disclosure.CANARY
                ? batch.explained(id, trial).withoutText()
                : trial;
        return new TrialRecord(suite.name(), label, told, disclosure, null, Evidence.NONE);
    }
}
