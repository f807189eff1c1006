package io.trialgate.runtime.internal.trial;

import io.trialgate.domain.ToolFault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the fault, if any, that a case injects into each call of one attempt. */
final class InjectedFaults {
    private final List<ToolFault> faults;
    private final Map<String, Integer> callCountByTool = new HashMap<>();

    InjectedFaults(List<ToolFault> faults) {
        this.faults = faults;
    }

    /** Counts a call of this tool, and returns its fault. */
    Optional<ToolFault.Kind> next(String tool) {
        int number = callCountByTool.merge(tool, 1, Integer::sum);
        return faults.stream()
                .filter(each -> each.tool().equals(tool) && each.call() == number)
                .map(ToolFault::kind)
                .findFirst();
    }
}
