package io.trialgate.runtime.internal.run;

import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.internal.release.CaseName;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.runtime.internal.scan.CaseChoice;
import io.trialgate.runtime.internal.scan.CasePicker;
import io.trialgate.runtime.internal.scan.CaseProtection;
import java.util.List;
import java.util.Set;

/** A run of the eval's target on a few chosen cases, which decides nothing. Its manifest is that of a whole run. */
final class TryRun extends TargetRun {
    private final LoadedEval eval;
    private final CaseChoice choice;
    private final CaseProtection protection;
    private Set<CaseName> chosen = Set.of();

    TryRun(LoadedEval eval, CaseChoice choice, CaseProtection protection) {
        super(eval);
        this.eval = eval;
        this.choice = choice;
        this.protection = protection;
    }

    @Override
    public void check(RunSettings settings, Problems problems) {
        if (settings.selection().holdout() || !settings.scheduler().isLocal()) {
            problems.add(Location.NONE, "a try takes no holdout, and runs on no fleet");
        } else if (!settings.selection().names().isEmpty()) {
            problems.add(Location.NONE, "name the suites of a try with TryOptions.suite, and not in its RunOptions");
        }
        List<String> known = eval.suites().stream().map(LoadedSuite::name).toList();
        choice.suites().stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> problems.add(Location.NONE, Words.unknown("suite", name, known)));
        super.check(settings, problems);
    }

    @Override
    public List<SuitePlan> narrow(List<SuitePlan> plans, Problems problems) {
        chosen = CasePicker.pick(eval, choice, protection, this, problems);
        return plans.stream()
                .map(plan -> plan.extent() == SuitePlan.Extent.NOTHING
                        ? plan
                        : new SuitePlan(plan.name(), plan.kind(), plan.graders(), SuitePlan.Extent.TRIED))
                .toList();
    }

    @Override
    public boolean tries(LoadedSuite suite, String caseId) {
        return chosen.contains(new CaseName(suite.name(), caseId));
    }

    @Override
    public boolean decides() {
        return false;
    }
}
