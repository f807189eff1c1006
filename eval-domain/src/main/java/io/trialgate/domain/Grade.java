package io.trialgate.domain;

import java.util.Map;

/**
 * One grader's verdict on one trial's evidence.
 *
 * @param score from 0 to 1; it means something only for a pass or a fail
 * @param reason for a fail, what was expected and what was found; a plain pass needs none
 * @param spend what grading itself cost, for a grader that calls a model
 * @param dimensions the grades behind it, by name, where its grader has {@code dimensions}
 */
public record Grade(Verdict verdict, double score, String reason, Spend spend, Map<String, Grade> dimensions) {
    /** What a grader concluded. */
    public enum Verdict {
        PASS,
        FAIL,
        /** The grader could not tell. */
        ERROR,
        /** It waits for a person. */
        PENDING,
        /** The grader was planned and not run, as when there is no output. */
        SKIPPED
    }

    private static final Grade PASS = new Grade(Verdict.PASS, 1, "", Spend.NONE);
    private static final Grade SKIPPED = new Grade(Verdict.SKIPPED, 0, "", Spend.NONE);

    public Grade {
        if (!(score >= 0 && score <= 1)) {
            throw new IllegalArgumentException("a score is from 0 to 1, not " + score);
        }
        dimensions = Map.copyOf(dimensions);
    }

    /** A grade with no dimensions. */
    public Grade(Verdict verdict, double score, String reason, Spend spend) {
        this(verdict, score, reason, spend, Map.of());
    }

    /** A pass, with the score 1. */
    public static Grade pass() {
        return PASS;
    }

    /** A pass with partial credit, from 0 to 1. */
    public static Grade pass(double score) {
        return score == 1 ? PASS : new Grade(Verdict.PASS, score, "", Spend.NONE);
    }

    /** A fail, with the score 0. The reason should say what was expected and what was found. */
    public static Grade fail(String reason) {
        return fail(0, reason);
    }

    /** A fail with partial credit, from 0 to 1. */
    public static Grade fail(double score, String reason) {
        return new Grade(Verdict.FAIL, score, reason, Spend.NONE);
    }

    /** No verdict could be reached. The trial is unresolved, and is neither a pass nor the target's failure. */
    public static Grade error(String reason) {
        return new Grade(Verdict.ERROR, 0, reason, Spend.NONE);
    }

    /** The verdict waits for a person. */
    public static Grade pending(String reason) {
        return new Grade(Verdict.PENDING, 0, reason, Spend.NONE);
    }

    /** The grader did not run. */
    public static Grade skipped() {
        return SKIPPED;
    }

    /** True only for a pass. */
    public boolean passed() {
        return verdict == Verdict.PASS;
    }

    /** True if the verdict is a pass or a fail. */
    public boolean isResolved() {
        return verdict == Verdict.PASS || verdict == Verdict.FAIL;
    }

    /** A copy with another reason. */
    public Grade withReason(String reason) {
        return new Grade(verdict, score, reason, spend, dimensions);
    }

    /** A copy that says what it cost. */
    public Grade withSpend(Spend spend) {
        return new Grade(verdict, score, reason, spend, dimensions);
    }

    /** A copy with the grades that it is made of, by their names. */
    public Grade withDimensions(Map<String, Grade> dimensions) {
        return new Grade(verdict, score, reason, spend, dimensions);
    }
}
