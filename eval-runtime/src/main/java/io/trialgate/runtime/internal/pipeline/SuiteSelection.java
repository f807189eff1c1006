package io.trialgate.runtime.internal.pipeline;

import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Which suites a run takes. A filter never skips critical cases.
 *
 * @param names empty for all
 */
public record SuiteSelection(Set<String> names, boolean holdout) {
    public static final SuiteSelection EVERYTHING = new SuiteSelection(Set.of(), true);

    public List<SuitePlan> plan(LoadedEval eval, Problems problems) {
        List<String> known = eval.suites().stream().map(LoadedSuite::name).toList();
        names.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.add(Location.NONE, Words.unknown("suite", name, known)));
        List<SuitePlan> plans = new ArrayList<>();
        for (LoadedSuite suite : eval.suites()) {
            SuitePlan.Extent extent = extent(suite);
            boolean nothingElse = eval.suites().stream().allMatch(each -> extent(each) == SuitePlan.Extent.NOTHING);
            if (extent == SuitePlan.Extent.NOTHING && (nothingElse || names.contains(suite.name()))) {
                problems.add(
                        suite.location(), "suite '" + suite.name() + "' is a holdout, which runs only with --holdout");
            }
            plans.add(new SuitePlan(suite.name(), suite.kind(), Sha256.of(eval.evaluatorOf(suite)), extent));
        }
        return plans;
    }

    private SuitePlan.Extent extent(LoadedSuite suite) {
        if (suite.kind() == SuiteKind.HOLDOUT && !holdout) {
            return SuitePlan.Extent.NOTHING;
        }
        boolean chosen = names.isEmpty() || names.contains(suite.name()) || suite.kind() == SuiteKind.CRITICAL;
        return chosen ? SuitePlan.Extent.WHOLE : SuitePlan.Extent.CRITICAL_CASES;
    }
}
