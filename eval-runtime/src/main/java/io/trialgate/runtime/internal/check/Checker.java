package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.Preflight;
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
            Manifest manifest = Preflight.surveyWithoutTarget(eval, problems, settings.running());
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

            @Override
            public void inspectRetired(InspectedCase inspected) {
                all.forEach(inspection -> inspection.inspectRetired(inspected));
            }
        };
        long cases;
        try (Overlapped overlapped =
                new Overlapped(every, context.settings().running().concurrency())) {
            cases = context.pass(holdoutsFirst, context.settings().judges() ? overlapped : every);
        }
        for (Inspection inspection : all) {
            inspection.finish();
        }
        return cases;
    }
}
