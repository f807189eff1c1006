package io.trialgate.runtime.internal.check;

import java.util.List;

/** One way to look for faults in an eval. It is made for one {@link CheckContext}, to which it reports. */
interface Inspection {
    /**
     * Is shown each case that is not retired, from several threads at once. Suites come one after another, holdouts
     * first.
     */
    void inspect(InspectedCase inspected) throws InterruptedException;

    /** Is shown each retired case in the same way. Its panel is only the suite's. */
    default void inspectRetired(InspectedCase inspected) {}

    /** Called once, after the last case, to report figures and what only the whole shows. */
    default void finish() throws InterruptedException {}

    /** A batch of cases, one after the other. */
    default void inspectAll(List<InspectedCase> inspectedCases) throws InterruptedException {
        for (InspectedCase inspected : inspectedCases) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            inspect(inspected);
        }
    }
}
