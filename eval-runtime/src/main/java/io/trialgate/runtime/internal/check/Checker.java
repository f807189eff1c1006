package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.support.bulk.OrderedExecutor;
import io.trialgate.support.bulk.Threads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Checks an eval: refuses it as a run would, and then shows its cases to every inspection in one pass. */
public final class Checker {
    private Checker() {}

    private static List<Inspection> inspections(CheckContext context) throws InterruptedException {
        List<Inspection> all = new ArrayList<>();
        all.add(new Controls(context));
        all.add(new OverdueDates(context));
        all.add(new HoldoutOverlap(context));
        all.add(new Coverage(context));
        all.add(new SecretSearch(context));
        all.add(new Duplicates(context));
        all.add(new PastRuns(context));
        return all;
    }

    public static CheckReport check(LoadedEval eval, CheckSettings settings, Instant now) {
        return eval.loadedTools().using(() -> {
            Problems problems = new Problems();
            if (settings.judges()) {
                problems.addAll(eval.judges().lacks());
            }
            Manifest manifest = EvalValidation.scanWithoutTarget(eval, problems, settings.running());
            CheckContext context = new CheckContext(eval, settings, now);
            try {
                return context.result(manifest, inspect(context));
            } catch (InterruptedException e) {
                throw Threads.cancelled();
            }
        });
    }

    private static long inspect(CheckContext context) throws InterruptedException {
        List<Inspection> all = inspections(context);
        List<LoadedSuite> holdoutsFirst = context.eval().suites().stream()
                .sorted(Comparator.comparing(suite -> suite.kind() != SuiteKind.HOLDOUT))
                .toList();
        Inspection every = new Inspection() {
            @Override
            public void inspect(InspectedCase inspected) throws InterruptedException {
                for (Inspection inspection : all) {
                    inspection.inspect(inspected);
                }
            }

            /** With judges, inspecting is mostly waiting, so more cases are taken at once than there are cores. */
            @Override
            public void inspectAll(List<InspectedCase> cases) throws InterruptedException {
                try (OrderedExecutor<InspectedCase> executor = OrderedExecutor.waiting(
                        context.settings().judges()
                                ? context.settings().running().concurrency()
                                : 1,
                        done -> {})) {
                    for (InspectedCase each : cases) {
                        executor.submit(() -> {
                            inspect(each);
                            return each;
                        });
                    }
                    executor.finish();
                }
            }

            @Override
            public void inspectRetired(InspectedCase inspected) {
                all.forEach(inspection -> inspection.inspectRetired(inspected));
            }
        };
        long cases = context.pass(holdoutsFirst, every);
        for (Inspection inspection : all) {
            inspection.finish();
        }
        return cases;
    }
}
