package io.trialgate.domain.review;

/**
 * What one person said to a question.
 *
 * @param answer to the rubric as it is written
 * @param negated whether the grader swaps pass and fail
 * @param adjudicates whether it was given to settle a disagreement, with the other labels in view
 * @param reviewers how many people must agree on its question
 */
public record Label(
        ReviewQuestion question, String reviewer, Answer answer, boolean negated, boolean adjudicates, int reviewers) {
    /** Whether the output meets the rubric; or, in a pair, how it does against its rival. */
    public enum Answer {
        PASS,
        FAIL,
        BETTER,
        WORSE,
        TIE
    }

    /** Whether the grade should be a pass. An output that ties has not lost. */
    boolean passes() {
        return (answer != Answer.FAIL && answer != Answer.WORSE) != negated;
    }

    double score() {
        return answer == Answer.TIE ? 0.5 : passes() ? 1 : 0;
    }
}
