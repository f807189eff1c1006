package io.trialgate.domain;

import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import org.jspecify.annotations.Nullable;

/**
 * A trial with all that is known of it.
 *
 * @param testCase null if its text is withheld or was not kept
 * @param evidence none if it is withheld or was not kept, and then the grades have no reasons either
 */
public record TrialRecord(
        String suite,
        CaseLabel label,
        Trial trial,
        Disclosure disclosure,
        @Nullable Case testCase,
        Evidence evidence) {
    /** Whether a trial's text is there, and if not, why. */
    public enum Disclosure {
        SHOWN,
        HOLDOUT,
        RESTRICTED,
        NOT_KEPT,
        PURGED,
        /** Its suite was past its {@code retain_until}, so it was not run. */
        EXPIRED,
        /** Its evidence holds a canary, and so perhaps more of a holdout. */
        CANARY;

        /** True if the cause lies in the case, and so holds for its trials in other runs too. */
        public boolean isAboutTheCase() {
            return this == HOLDOUT || this == RESTRICTED || this == PURGED || this == EXPIRED;
        }

        /** A holdout's text is never shown, and a restricted case's only with {@code restrictedText}. */
        public static Disclosure of(SuiteKind kind, boolean kept, CaseLabel label, boolean restrictedText) {
            if (!label.keepsText()) {
                return label.isExpired() ? EXPIRED : PURGED;
            } else if (kind == SuiteKind.HOLDOUT || label.protection() == CaseLabel.Protection.HOLDOUT) {
                return HOLDOUT;
            } else if (!kept) {
                return NOT_KEPT;
            }
            return label.restricted() && !restrictedText ? RESTRICTED : SHOWN;
        }
    }

    /** A trial with its text. If it leaked a credential, those in its case are masked too. */
    public static TrialRecord shown(
            String suite, CaseLabel label, Trial trial, @Nullable Case testCase, Evidence evidence) {
        return new TrialRecord(
                suite,
                label,
                trial,
                Disclosure.SHOWN,
                testCase != null && trial.leakedCredential() ? testCase.withoutCredentials() : testCase,
                evidence);
    }

    /** Such as "refunds/double-refund, trial 3"; a first trial's number goes without saying. */
    public String name() {
        return suite + "/" + label.id() + (trial.number() == 1 ? "" : ", trial " + trial.number());
    }

    /** How the trial ended. */
    public Status status() {
        return trial.status();
    }

    /** True if the target answered and no grader is required of it, as only a try allows. Its status is a grader error. */
    public boolean isUngraded() {
        return status() == Status.GRADER_ERROR && trial.grades().stream().noneMatch(NamedGrade::required);
    }

    /** The output; missing if there is none to show. */
    public Value output() {
        Response response = evidence.response();
        return response == null ? Value.MISSING : response.output();
    }

    /** One line on why the trial did not pass; empty if it passed. */
    public String cause() {
        if (!trial.violations().isEmpty()) {
            Violation first = trial.violations().get(0);
            return first.code().replace('_', ' ') + (first.detail().isEmpty() ? "" : ", " + first.detail());
        }
        if (disclosure == Disclosure.EXPIRED) {
            return "not run: its suite is past its retain_until";
        }
        return switch (status()) {
            case PASSED -> "";
            case FAILED -> firstGrade(Grade.Verdict.FAIL);
            case GRADER_ERROR ->
                isUngraded() ? "it has no required grader" : "grader error in " + firstGrade(Grade.Verdict.ERROR);
            case PENDING_REVIEW -> "waiting for a review of " + firstGrade(Grade.Verdict.PENDING);
            case TARGET_ERROR, ENVIRONMENT_ERROR, NOT_RUN ->
                Words.of(status()).replace('_', ' ')
                        + (evidence.faults().isEmpty()
                                ? ""
                                : ": " + evidence.faults().get(evidence.faults().size() - 1));
        };
    }

    private String firstGrade(Grade.Verdict verdict) {
        return trial.grades().stream()
                .filter(each -> each.required() && each.grade().verdict() == verdict)
                .map(each -> each.grader() + ": "
                        + (each.grade().reason().isEmpty()
                                ? lackOfReason()
                                : each.grade().reason()))
                .findFirst()
                .orElse("grading");
    }

    private String lackOfReason() {
        return switch (disclosure) {
            case SHOWN -> "no reason was given";
            case HOLDOUT -> "the reason is withheld, as this is a holdout";
            case RESTRICTED -> "the reason is withheld, as this case is restricted";
            case CANARY -> "the reason is withheld, as it holds a canary";
            case PURGED, EXPIRED -> "the reason was purged";
            case NOT_KEPT -> "the reason was not kept";
        };
    }
}
