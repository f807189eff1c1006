package io.trialgate.domain.results;

import org.jspecify.annotations.Nullable;

/**
 * A suite against its baseline, case by case.
 *
 * @param obstacle why the two cannot be compared, as when their graders differ; otherwise null
 * @param paired the cases behind {@code difference}, with the changed and the gone ones
 * @param difference of the pass rate, candidate less baseline; null if nothing was paired
 * @param regressed cases whose pass rate fell, however the unresolved trials would have ended
 * @param changed cases whose content differs, which are unresolved on the baseline's side
 * @param gone baseline cases that vanished without being retired, which are unresolved on the candidate's side
 */
public record Comparison(
        @Nullable String obstacle,
        long paired,
        @Nullable Estimate difference,
        CaseIds regressed,
        CaseIds improved,
        CaseIds changed,
        CaseIds gone,
        CaseIds added,
        CaseIds retired) {}
