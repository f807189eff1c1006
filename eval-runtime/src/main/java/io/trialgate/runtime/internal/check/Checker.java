package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.EvalValidation;
import io.trialgate.support.bulk.Threads;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Checks an eval: refuses it as a run would, and then runs every inspection in one pass over its cases. */
public final class Checker {
    private Checker() {}

    public static CheckReport check(LoadedEval eval, CheckSettings settings, Instant now) {
        return eval.loadedTools().withEnvironment(() -> {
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
        Inspection[] all = {
            new Controls(context),
            new OverdueDates(context),
            new HoldoutOverlap(context),
            new Coverage(context),
            new SecretSearch(context),
            new Duplicates(context),
            new PastRunInspection(context)
        };
        List<LoadedSuite> holdoutsFirst = context.eval().suites().stream()
                .sorted(Comparator.comparing(suite -> suite.kind() != SuiteKind.HOLDOUT))
                .toList();
        long cases = context.readCases(holdoutsFirst, all);
        for (Inspection inspection : all) {
            inspection.finish();
        }
        return cases;
    }
}
