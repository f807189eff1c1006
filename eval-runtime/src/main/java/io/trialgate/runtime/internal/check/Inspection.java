package io.trialgate.runtime.internal.check;

/** Looks for one kind of fault in an eval, and reports to its {@link CheckContext}. */
interface Inspection {
    /**
     * Inspects a case that is not retired. It is called from several threads at once. Suites come one after another, holdouts
     * first.
     */
    void inspect(InspectedCase inspected) throws InterruptedException;

    /** Inspects a retired case, which comes with only its suite's graders. */
    default void inspectRetired(InspectedCase inspected) {}

    /** Called once, after the last case, to report figures and what only the whole shows. */
    default void finish() throws InterruptedException {}
}
