package io.trialgate.domain.health;

/** The kinds of fault that an eval can have, gravest first. */
public enum Check {
    SECRET_IN_CASE("a case holds a credential; revoke it, and put a placeholder in its place"),
    SECRET_IN_FIXTURE("a fixture holds a credential; revoke it, and put a placeholder in its place"),
    ENVIRONMENT_ERROR("the environment broke, so nothing could be tried in it; mend the fixture or the tool"),
    UNUSABLE_KEY("no output can pass; give the case an answer key that its graders can read"),
    NOT_OFFERED("a grader needs what the task does not offer; mend the name, or offer it"),
    GRADER_ERROR("a grader gave no verdict, so it was not tested; mend it, or its judge"),
    REFERENCE_FAILS("a good output fails; mend the answer key or the grader"),
    BAD_PASSES("a bad output passes; tighten the graders"),
    TRIVIAL_PASSES("a target that does no work passes; grade something that takes work"),
    MUTANT_SURVIVES("a reference that was made wrong still passes; tighten the graders"),
    UNSTABLE_GRADER("a grader gives one output two verdicts; make its rubric or its program more exact"),
    ORDER_FLIPS("a judge's choice depends on the order; sharpen the rubric, or take another judge"),
    UNSTABLE_FIXTURE("trials do not start alike; take the clock, chance and shared state out of the fixture"),
    HOLDOUT_OVERLAP("a holdout case is known elsewhere; retire it, or remove the copy"),
    DUPLICATE_CASE("one input is tested twice, and so counts twice; retire one of the cases"),
    RETENTION_EXPIRED("a suite is kept past its retain_until; delete its cases and purge its runs, or set a new date"),
    REVIEW_OVERDUE("a case is past its review_date; look at it again, and set a new date"),
    ALWAYS_FAILS("a case never passed; read its trials, since the case may be at fault"),
    UNSTABLE_CASE("one build both passes and fails a case; read its trials, since the task may be ambiguous"),
    SATURATED_SUITE("a capability suite has little left to show; make it a regression suite");

    private final String advice;

    Check(String advice) {
        this.advice = advice;
    }

    /** What a finding of this kind means, and what cures it. */
    public String advice() {
        return advice;
    }
}
