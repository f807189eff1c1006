package io.trialgate.runtime.internal.check;

import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.support.bulk.OrderedExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads cases that a scan has found valid, once. Inspections get them on all cores, and then {@code inOrder} does. */
final class CaseReader {
    private final CheckContext context;
    private final List<Inspection> inspections;
    private final Consumer<InspectedCase> inOrder;

    /** Stays empty, unless a file has changed since the scan. */
    private final Problems problems = new Problems();

    private long cases;

    CaseReader(CheckContext context, List<Inspection> inspections, Consumer<InspectedCase> inOrder) {
        this.context = context;
        this.inspections = inspections;
        this.inOrder = inOrder;
    }

    /** Returns how many cases are not retired. */
    long read(List<LoadedSuite> suites) throws InterruptedException {
        RunSettings running = context.settings().running();
        for (int i = 0; i < suites.size(); i++) {
            LoadedSuite suite = suites.get(i);
            long before = cases;
            try (CaseSource.Cursor cursor = suite.source().open(problems);
                    OrderedExecutor<List<InspectedCase>> pipeline =
                            new OrderedExecutor<>(running.executor(), this::collect)) {
                for (CaseSource.Batch next = cursor.next(); next != null; next = cursor.next()) {
                    CaseSource.Batch batch = next;
                    pipeline.submit(() -> inspect(suite, batch));
                    running.listener()
                            .progressed(new RunListener.Progress(
                                    "inspecting cases", cases, (i + cursor.progress()) / suites.size()));
                }
                pipeline.finish();
            }
            if (cases == before) {
                problems.add(
                        suite.location(),
                        "suite '" + suite.name()
                                + "' had no cases when it was read again; a check needs cases that can be read more than once");
            }
        }
        problems.check();
        return cases;
    }

    private void collect(List<InspectedCase> batch) {
        cases += batch.size();
        batch.forEach(inOrder);
    }

    private List<InspectedCase> inspect(LoadedSuite suite, CaseSource.Batch batch) throws InterruptedException {
        // With judges, inspecting is mostly waiting, so more cases are taken at once than there are cores.
        int atOnce = context.settings().judges() ? context.settings().running().concurrency() : 1;
        List<InspectedCase> active = new ArrayList<>();
        try (OrderedExecutor<InspectedCase> executor = OrderedExecutor.waiting(atOnce, active::add)) {
            for (CaseSource.Entry entry : batch.decode()) {
                Function<CaseGraders, InspectedCase> with = graders -> new InspectedCase(
                        suite,
                        entry.testCase(),
                        entry.location(),
                        graders,
                        context.eval().canaries(),
                        context.settings().known());
                if (entry.testCase().governance().isRetired()) {
                    inspections.forEach(each ->
                            each.inspectRetired(with.apply(suite.graders().shared())));
                    continue;
                }
                Optional<InspectedCase> inspected =
                        suite.graders().of(entry.testCase(), problems).map(with);
                if (inspected.isPresent()) {
                    executor.submit(() -> inspect(inspected.get()));
                }
            }
            executor.finish();
        }
        return active;
    }

    private InspectedCase inspect(InspectedCase inspected) throws InterruptedException {
        for (Inspection inspection : inspections) {
            inspection.inspect(inspected);
        }
        return inspected;
    }
}
