package io.trialgate.domain.internal.results;

import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.CaseResult;
import io.trialgate.domain.Trial;
import io.trialgate.domain.results.CaseIds;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A suite's critical cases and violations, which are counted and never averaged. */
public final class CriticalResults {
    private final IdSet failing = new IdSet();
    private final IdSet unresolved = new IdSet();
    private final IdSet endUnknown = new IdSet();
    private final SortedMap<String, Long> violations = new TreeMap<>();
    private long cases;
    private long failures;
    private @Nullable Example first;

    /** A trial that is a critical failure, and the id of its case. */
    public record Example(String id, Trial trial) {}

    CriticalResults() {}

    void add(CaseResult result) {
        CaseLabel label = result.label();
        long before = failures;
        boolean open = false;
        boolean lost = false;
        for (Trial trial : result.trials()) {
            if (result.isCriticalFailure(trial)) {
                failures++;
                offer(new Example(label.id(), trial));
            }
            trial.violations().forEach(violation -> violations.merge(violation.code(), 1L, Long::sum));
            open |= trial.status().isUnresolved();
            lost |= trial.effort().endUnknown();
        }
        cases += label.critical() ? 1 : 0;
        failing.addIf(failures > before, label.id());
        unresolved.addIf(label.critical() && open, label.id());
        endUnknown.addIf(lost, label.id());
    }

    void merge(CriticalResults other) {
        other.violations.forEach((code, count) -> violations.merge(code, count, Long::sum));
        cases += other.cases;
        failures += other.failures;
        failing.merge(other.failing);
        unresolved.merge(other.unresolved);
        endUnknown.merge(other.endUnknown);
        if (other.first != null) {
            offer(other.first);
        }
    }

    Map<String, Long> violations() {
        return violations;
    }

    /** How many cases are critical. */
    public long cases() {
        return cases;
    }

    /** How many trials are critical failures. */
    public long failures() {
        return failures;
    }

    /** The earliest failure of the case with the smallest id. */
    public @Nullable Example first() {
        return first;
    }

    public CaseIds failing() {
        return failing.toIds();
    }

    public CaseIds unresolved() {
        return unresolved.toIds();
    }

    /** The cases with an attempt whose end is not stored, and may have been a critical failure. */
    public CaseIds endUnknown() {
        return endUnknown.toIds();
    }

    private void offer(Example example) {
        if (first == null || example.id.compareTo(first.id) < 0) {
            first = example;
        }
    }
}
