package io.trialgate.domain.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The suites of an eval, in its order. */
record Plan(List<SuitePlan> suites) {
    Plan {
        suites = List.copyOf(suites);
    }

    /** The suite of this name if there is one, or all for null. */
    List<SuitePlan> named(@Nullable String name) {
        return name == null
                ? suites
                : suites.stream().filter(suite -> suite.name().equals(name)).toList();
    }

    /** True if the run takes every case of this suite, or of every suite if the name is null. */
    boolean runsInFull(@Nullable String name) {
        return named(name).stream().allMatch(suite -> suite.extent() == SuitePlan.Extent.WHOLE);
    }
}
