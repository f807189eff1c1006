package io.trialgate.domain.gate;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.internal.results.PassRateGap;
import io.trialgate.domain.internal.results.Tally;
import io.trialgate.domain.results.Estimate;
import io.trialgate.domain.value.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How often a holdout has been exposed, and how it did beside the suites that the target was developed against.
 *
 * @param exposures when the run began, with the run itself; 0 if they were not counted
 * @param development the regression, capability and representative suites that the run took whole
 * @param gap its pass rate less that of their cases together; null if there are none, or it was not taken whole
 */
public record HoldoutResult(
        String suite,
        long exposures,
        List<String> development,
        @Nullable Estimate gap) {
    private static final Set<SuiteKind> DEVELOPMENT =
            Set.of(SuiteKind.REGRESSION, SuiteKind.CAPABILITY, SuiteKind.REPRESENTATIVE);

    public HoldoutResult {
        development = List.copyOf(development);
    }

    static HoldoutResult of(SuitePlan holdout, Plan plan, Tally tally) {
        List<String> development = plan.suites().stream()
                .filter(each -> DEVELOPMENT.contains(each.kind()) && each.extent() == SuitePlan.Extent.WHOLE)
                .map(SuitePlan::name)
                .toList();
        return new HoldoutResult(
                holdout.name(),
                holdout.exposures(),
                development,
                holdout.extent() == SuitePlan.Extent.WHOLE
                        ? PassRateGap.between(tally, holdout.name(), development)
                        : null);
    }

    List<String> remarks() {
        List<String> remarks = new ArrayList<>();
        if (gap != null) {
            remarks.add("gap to " + String.join(" and ", development) + ", in points: " + ResultPhrases.change(gap));
        }
        if (exposures > 0) {
            remarks.add(Words.count(exposures, "exposure") + ", with this run");
        }
        return remarks;
    }
}
