package io.trialgate.runtime.internal.review;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.review.Question;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.LoadedRule;
import io.trialgate.runtime.internal.run.Totals;
import io.trialgate.runtime.internal.store.RunRecord;
import io.trialgate.runtime.internal.store.StoredBatch;
import io.trialgate.runtime.internal.store.StoredRun;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A question and where its trial is, with none of its text.
 *
 * @param key tells a reviewer nothing, and fits no other run
 * @param passed the judge's verdict, unless the question is pending
 */
public record Item(
        Question question,
        Fingerprint key,
        RunRecord.StoredSuite suite,
        int batch,
        boolean restricted,
        boolean passed) {
    /** Hands over every grade that people can label, in the order of the cases, reading no text. */
    public static void scan(StoredRun run, Consumer<Item> reader) {
        StoredRun.Rows rows = run.rowsAsGraded();
        List<LoadedRule> rules = Totals.rulesOf(run);
        for (RunRecord.StoredSuite suite : run.record().suites()) {
            Predicate<String> needed = grader -> rules.stream().anyMatch(rule -> rule.needsScore(suite.name(), grader));
            for (int number : suite.batches()) {
                StoredBatch batch = rows.batch(number);
                for (CaseResult result : batch.results()) {
                    CaseLabel label = result.label();
                    for (Trial trial : result.trials()) {
                        for (NamedGrade each : trial.grades()) {
                            Grade grade = each.grade();
                            if (waits(trial, each, needed) || isJudged(suite, trial, each)) {
                                Question question = new Question(
                                        suite.name(),
                                        label.id(),
                                        trial.number(),
                                        each.grader(),
                                        batch.row(label.id(), trial),
                                        !grade.isResolved());
                                reader.accept(new Item(
                                        question,
                                        key(run, question),
                                        suite,
                                        number,
                                        label.restricted(),
                                        grade.passed()));
                            }
                        }
                    }
                }
            }
        }
    }

    /** Whether a pair's rival is shown first. */
    boolean isSwapped() {
        return (key.low() & 1) == 1;
    }

    /** Nobody is asked about a trial that has failed anyway, unless a rule reads this grader's score. */
    private static boolean waits(Trial trial, NamedGrade each, Predicate<String> needed) {
        return each.grade().verdict() == Grade.Verdict.PENDING
                && isFinal(trial)
                && (trial.status() != Status.FAILED || needed.test(each.grader()));
    }

    private static boolean isJudged(RunRecord.StoredSuite suite, Trial trial, NamedGrade each) {
        return each.grade().isResolved()
                && isFinal(trial)
                && suite.judges().stream().anyMatch(judge -> judge.grader().equals(each.grader()));
    }

    /** A resume would grade any other trial anew. */
    private static boolean isFinal(Trial trial) {
        return !trial.status().isUnresolved() || trial.status() == Status.PENDING_REVIEW;
    }

    private static Fingerprint key(StoredRun run, Question question) {
        return Fingerprint.of(Value.from(
                List.of(run.record().id(), question.row(), question.caseId(), question.trial(), question.grader())));
    }
}
