package io.trialgate.runtime.internal.calibrate;

import io.trialgate.domain.Status;
import io.trialgate.domain.agreement.Answer;
import io.trialgate.domain.agreement.Judgement;
import io.trialgate.domain.gate.JudgeResult;
import io.trialgate.domain.gate.NextStep;
import io.trialgate.domain.review.QuestionLabels;
import io.trialgate.domain.review.ReviewQuestion;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.records.RunState;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * People's labels on a sample of a run's trials, beside the verdicts that one judge gave then.
 * @param judge the judge's result in each suite that has it
 */
public record ReviewedSample(RunState run, List<JudgeResult> judge) {
    /** A sampled grade on which people agree. */
    public record Settled(ReviewQuestion question, boolean peoplePassed, boolean judgePassed) {}

    /** The items to calibrate with, given a way to read the settled grades of a grader, and all the run's labels. */
    public List<Judgement> items(
            Function<String, Stream<Settled>> settled,
            Map<ReviewQuestion, QuestionLabels> labels,
            Consumer<String> warn) {
        List<Judgement> items = judge.stream()
                .map(JudgeResult::grader)
                .distinct()
                .flatMap(settled)
                .filter(sampled -> isOfJudge(sampled.question()))
                .map(sampled -> Judgement.of(
                        name(sampled.question()), answer(sampled.peoplePassed()), answer(sampled.judgePassed())))
                .toList();
        long disputed = labels.entrySet().stream()
                .filter(each -> !each.getKey().pending()
                        && isOfJudge(each.getKey())
                        && each.getValue().isDisputed())
                .count();
        if (items.isEmpty()) {
            throw new InvalidInputException("people have settled no sampled verdict of this judge; label some with "
                    + NextStep.spell(
                            "review",
                            run.stored().record().id(),
                            "--sample",
                            "100",
                            "--grader",
                            judge.get(0).grader()));
        } else if (disputed > 0) {
            warn.accept("people disagree on " + Words.count(disputed, "sampled trial")
                    + ", left out until adjudicated; the judge may do worse on such hard ones");
        }
        checkErrors(items.size(), warn);
        return items;
    }

    /** Only verdicts are sampled, so a judge that often gives none would look better than it is. */
    private void checkErrors(int sampled, Consumer<String> warn) {
        long errors = countTrials(Status.GRADER_ERROR);
        long asked = errors + countTrials(Status.PASSED) + countTrials(Status.FAILED);
        String lack = "the judge gave no verdict on " + Words.number(errors) + " of " + Words.count(asked, "trial")
                + ", which no sample holds";
        if (2 * errors * sampled >= asked) {
            throw new InvalidInputException(
                    lack + ", so this one would flatter it; resume the run, or calibrate with a file of labels");
        } else if (errors > 0) {
            warn.accept(lack);
        }
    }

    private long countTrials(Status status) {
        return run.outcome().suites().stream()
                .flatMap(suite -> judge.stream()
                        .filter(each -> each.suite().equals(suite.name()))
                        .map(each -> suite.byGrader().get(each.grader())))
                .filter(Objects::nonNull)
                .mapToLong(figures -> figures.count(status))
                .sum();
    }

    private boolean isOfJudge(ReviewQuestion question) {
        return judge.stream()
                .anyMatch(each ->
                        each.suite().equals(question.suite()) && each.grader().equals(question.grader()));
    }

    private static String name(ReviewQuestion question) {
        return question.suite() + "/" + question.caseId()
                + (question.trial() == 1 ? "" : ", trial " + question.trial());
    }

    private static Answer answer(boolean passed) {
        return passed ? Answer.PASS : Answer.FAIL;
    }
}
