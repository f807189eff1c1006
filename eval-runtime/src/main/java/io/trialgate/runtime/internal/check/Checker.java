package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.Health;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.bulk.Threads;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.survey.Preflight;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Checks an eval: refuses it as a run would, and then shows its cases to every inspection in one pass. */
public final class Checker {
    private Checker() {}

    private static List<Inspection> inspections(Checkup checkup) throws InterruptedException {
        List<Inspection> all = new ArrayList<>();
        all.add(new Controls(checkup));
        all.add(new Deadlines(checkup));
        all.add(new HoldoutOverlap(checkup));
        all.add(new Coverage(checkup));
        all.add(new SecretSearch(checkup));
        all.add(new Duplicates(checkup));
        all.add(new PastRuns(checkup));
        return all;
    }

    public static Health check(LoadedEval eval, CheckSettings settings, Instant now) {
        return eval.toolbox().using(() -> {
            Problems problems = new Problems();
            if (settings.judges()) {
                problems.addAll(eval.judges().lacks());
            }
            Manifest manifest = Preflight.surveyWithoutTarget(eval, problems, settings.running());
            Checkup checkup = new Checkup(eval, settings, now);
            try {
                return checkup.result(manifest, inspect(checkup));
            } catch (InterruptedException e) {
                throw Threads.cancelled();
            }
        });
    }

    private static long inspect(Checkup checkup) throws InterruptedException {
        List<Inspection> all = inspections(checkup);
        List<LoadedSuite> holdoutsFirst = checkup.eval().suites().stream()
                .sorted(Comparator.comparing(suite -> suite.kind() != SuiteKind.HOLDOUT))
                .toList();
        Inspection every = new Inspection() {
            @Override
            public void inspect(Specimen specimen) throws InterruptedException {
                for (Inspection inspection : all) {
                    inspection.inspect(specimen);
                }
            }

            @Override
            public void inspectRetired(Specimen specimen) {
                all.forEach(inspection -> inspection.inspectRetired(specimen));
            }
        };
        long cases;
        try (Overlapped overlapped =
                new Overlapped(every, checkup.settings().running().concurrency())) {
            cases = checkup.pass(holdoutsFirst, checkup.settings().judges() ? overlapped : every);
        }
        for (Inspection inspection : all) {
            inspection.finish();
        }
        return cases;
    }
}
