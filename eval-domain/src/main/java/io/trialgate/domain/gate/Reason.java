package io.trialgate.domain.gate;

import io.trialgate.domain.results.CaseIds;
import io.trialgate.domain.results.Estimate;
import org.jspecify.annotations.Nullable;

/**
 * One rule's answer for one suite. It names cases by id, and never quotes them.
 *
 * @param suite null if it is about the whole run
 * @param text one sentence with no full stop, such as "refunds: pass rate 91.9% is at least 90%"
 * @param cases the cases behind an answer that is not a pass
 * @param remedy what to do next
 * @param measure what was compared, for a rule on a metric that was measured
 * @param judge the judge that it is about, if any, as {@code calibrate} takes its name
 */
public record Reason(
        Topic topic,
        Decision decision,
        @Nullable String suite,
        String text,
        CaseIds cases,
        Remedy remedy,
        @Nullable Measure measure,
        @Nullable String judge) {

    public Reason(
            Topic topic,
            Decision decision,
            @Nullable String suite,
            String text,
            CaseIds cases,
            Remedy remedy,
            @Nullable Measure measure) {
        this(topic, decision, suite, text, cases, remedy, measure, null);
    }

    /** What a reason is about, in the order that reasons are given. */
    public enum Topic {
        COMPLETENESS,
        CRITICAL,
        THRESHOLD,
        JUDGE,
        BASELINE
    }

    /** The next step. Whoever shows the reason words it as a command. */
    public enum Remedy {
        NONE,
        READ_FAILURES,
        READ_UNRESOLVED,
        GIVE_BASELINE,
        REGRADE_BASELINE,
        RENEW_BASELINE,
        ADD_CASES,
        RUN_ALL_SUITES,
        CALIBRATE,
        ADD_LABELS,
        MEND_JUDGE,
        RENEW_HOLDOUT,
        EDIT_EVAL
    }

    /**
     * A rule's figure beside its threshold. For a baseline rule both are differences, so a {@code max_drop} of 0.05 is
     * a minimum of −0.05.
     *
     * @param tag the tag that the rule is narrowed to, if any
     * @param grader the grader that the rule is narrowed to, if any
     * @param observed with the bounds that the rule used
     */
    public record Measure(
            String metric,
            @Nullable String tag,
            @Nullable String grader,
            Estimate observed,
            double threshold,
            boolean isMinimum) {}
}
