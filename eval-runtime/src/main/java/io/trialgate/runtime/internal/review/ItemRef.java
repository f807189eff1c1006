package io.trialgate.runtime.internal.review;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.LoadedRule;
import io.trialgate.runtime.internal.records.Totals;
import io.trialgate.store.RunRecord;
import io.trialgate.store.RunRows;
import io.trialgate.store.StoredBatch;
import io.trialgate.store.StoredRun;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A question and where its trial is, with none of its text.
 *
 * @param key a hash that tells a reviewer nothing, and differs in every run
 * @param passed the judge's verdict, unless the question is pending
 */
public record ItemRef(
        ReviewQuestion question,
        Fingerprint key,
        RunRecord.StoredSuite suite,
        int batch,
        CaseLabel label,
        boolean passed) {
    /** Gives every grade that people can label, in the order of the cases, and reads no text. Trials with a canary are left out. */
    public static void scan(StoredRun run, Consumer<ItemRef> reader) {
        RunRows rows = run.rowsAsGraded();
        List<LoadedRule> rules = Totals.rulesOf(run);
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            Predicate<String> needed = grader -> rules.stream().anyMatch(rule -> rule.needsScore(suite.name(), grader));
            for (int number : suite.batches()) {
                new Scan(run.record().id(), suite, needed, number, rows.batch(number)).read(reader);
            }
        }
    }

    /** Whether a pair's rival is shown first. */
    boolean isSwapped() {
        return (key.low() & 1) == 1;
    }

    /** One batch; {@code needed} says whether a rule reads a grader's score. */
    private record Scan(
            String run, RunRecord.StoredSuite suite, Predicate<String> needed, int number, StoredBatch batch) {
        void read(Consumer<ItemRef> reader) {
            for (CaseResult result : batch.results()) {
                for (Trial trial : result.trials()) {
                    for (NamedGrade each : trial.grades()) {
                        if (isFinal(trial) && !trial.sawCanary() && (waits(trial, each) || isJudged(each))) {
                            reader.accept(item(result.label(), trial, each));
                        }
                    }
                }
            }
        }

        private ItemRef item(CaseLabel label, Trial trial, NamedGrade each) {
            String row = batch.row(label.id(), trial);
            return new ItemRef(
                    new ReviewQuestion(
                            suite.name(),
                            label.id(),
                            trial.number(),
                            each.grader(),
                            row,
                            !each.grade().isResolved()),
                    Fingerprint.of(Value.from(List.of(run, row, label.id(), trial.number(), each.grader()))),
                    suite,
                    number,
                    label,
                    each.grade().passed());
        }

        /** Nobody is asked about a trial that has failed anyway, unless a rule reads this grader's score. */
        private boolean waits(Trial trial, NamedGrade each) {
            return each.grade().verdict() == Grade.Verdict.PENDING
                    && (trial.status() != Status.FAILED || needed.test(each.grader()));
        }

        private boolean isJudged(NamedGrade each) {
            return each.grade().isResolved()
                    && suite.judges().stream().anyMatch(judge -> judge.grader().equals(each.grader()));
        }

        /** False for a trial that a resume would grade again. */
        private static boolean isFinal(Trial trial) {
            return !trial.status().isUnresolved() || trial.status() == Status.PENDING_REVIEW;
        }
    }
}
