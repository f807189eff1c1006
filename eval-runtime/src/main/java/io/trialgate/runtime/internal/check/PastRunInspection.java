package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.CaseContent;
import io.trialgate.runtime.internal.scan.ManifestParts;
import io.trialgate.store.RunRecord;
import io.trialgate.store.StoredRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** Finds cases that always fail or are unstable, and saturated suites, in runs that had the same graders and environment. */
final class PastRunInspection implements Inspection {
    private static final int MIN_FAILURES = 2;
    private static final double SATURATED = 0.95;

    /** Rates are summed as whole numbers, so that the order of threads changes nothing. */
    private static final double SCALE = 1e9;

    private final CheckContext context;
    private final Map<String, SuiteHistory> suites = new LinkedHashMap<>();

    private static final class SuiteHistory {
        final LongAdder cases = new LongAdder();
        final LongAdder compared = new LongAdder();
        final LongAdder newestRates = new LongAdder();
        final LoadedSuite suite;
        final int runs;
        final CaseHistory byCase;

        SuiteHistory(LoadedSuite suite, List<StoredRun> alike) {
            this.suite = suite;
            this.runs = alike.size();
            this.byCase = new CaseHistory(
                    suite.name(),
                    alike.stream()
                            .collect(Collectors.groupingBy(
                                    run -> build(run.record()), LinkedHashMap::new, Collectors.toList()))
                            .values());
        }
    }

    PastRunInspection(CheckContext context) {
        this.context = context;
        if (!context.settings().runs().isEmpty()) {
            context.eval()
                    .suites()
                    .forEach(suite -> suites.put(suite.name(), new SuiteHistory(suite, runsAlike(suite))));
        }
    }

    @Override
    public void inspect(InspectedCase inspected) {
        SuiteHistory history = suites.get(inspected.suite().name());
        if (history == null) {
            return;
        }
        Case testCase = inspected.testCase();
        history.cases.increment();
        history.byCase
                .find(
                        testCase.id(),
                        context.trialContext()
                                .forFixtureOf(testCase)
                                .get(() -> CaseContent.of(context.eval(), testCase, inspected.caseGraders())))
                .ifPresent(entry -> {
                    int resolved = entry.passes() + entry.failures();
                    history.compared.add(resolved > 0 ? 1 : 0);
                    history.newestRates.add((long) Math.ceil(entry.newestRate() * SCALE));
                    if (entry.passes() == 0 && entry.failures() >= MIN_FAILURES) {
                        context.found(
                                Check.ALWAYS_FAILS,
                                inspected.subject(),
                                "it failed all " + Words.count(resolved, "resolved trial"));
                    } else if (entry.unstable()) {
                        context.found(
                                Check.UNSTABLE_CASE,
                                inspected.subject(),
                                "it passed " + Words.number(entry.passes()) + " of "
                                        + Words.count(resolved, "resolved trial"));
                    }
                });
    }

    @Override
    public void finish() {
        List<List<Value>> rows = new ArrayList<>();
        suites.forEach((name, history) -> {
            long cases = history.cases.sum();
            long unknown = cases - history.compared.sum();
            double rate = history.newestRates.sum() / SCALE / cases;
            if (history.suite.kind() == SuiteKind.CAPABILITY && rate >= SATURATED) {
                context.found(
                        Check.SATURATED_SUITE,
                        FindingSubject.of(history.suite),
                        String.format(
                                Locale.ROOT,
                                "the newest build passes %.1f%% of %s",
                                100 * rate,
                                Words.count(cases, "case")));
            }
            if (history.runs == 0) {
                context.note("none of the runs took suite '" + name + "' with its present graders and environment");
            } else if (unknown > 0) {
                context.note("the runs say nothing of " + Words.count(unknown, "new, changed or unresolved case")
                        + " in suite '" + name + "'");
            }
            rows.add(List.of(Value.of(name), Value.of(history.runs), Value.of(cases - unknown)));
        });
        context.measured(new FigureTable("runs_compared", List.of("suite", "runs", "cases"), rows));
    }

    /** The runs that can be compared, newest first. A regrade and its source count once, as they share their trials. */
    private List<StoredRun> runsAlike(LoadedSuite suite) {
        String graders = Sha256.of(context.eval().evaluatorOf(suite));
        Value environment = context.trialContext().get(() -> ManifestParts.environment(context.eval()));
        Set<String> counted = new HashSet<>();
        List<StoredRun> alike = new ArrayList<>();
        for (StoredRun run : newestFirst()) {
            RunRecord record = run.record();
            boolean took = record.suites().stream()
                    .anyMatch(each -> each.name().equals(suite.name())
                            && each.trials() > 0
                            && each.plan().graders().equals(graders));
            if (took
                    && record.manifest().dataset().get("environment").equals(environment)
                    && counted.add(
                            record.regradeSource() == null
                                    ? record.id()
                                    : record.regradeSource().origin())) {
                alike.add(run);
            }
        }
        return alike;
    }

    private List<StoredRun> newestFirst() {
        return context.settings().runs().stream()
                .sorted(Comparator.comparing((StoredRun run) -> run.record().id())
                        .reversed())
                .toList();
    }

    /** Two runs of a target that cannot be recognised may have measured different builds. */
    private static String build(RunRecord run) {
        return run.recognisable() ? Sha256.of(run.manifest().target()) : run.id();
    }
}
