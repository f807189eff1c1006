package io.trialgate.runtime.internal.check;

import io.trialgate.domain.Case;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.pipeline.RunSettings;
import io.trialgate.support.bulk.OrderedExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One reading of cases that a survey has found valid. An inspection sees them on all cores, and then a reader in order. */
final class CasePass {
    private final LoadedEval eval;
    private final RunSettings running;
    private final Inspection inspection;
    private final Consumer<InspectedCase> inOrder;

    /** There are none, unless a file has changed since the survey. */
    private final Problems problems = new Problems();

    private long cases;

    CasePass(LoadedEval eval, RunSettings running, Inspection inspection, Consumer<InspectedCase> inOrder) {
        this.eval = eval;
        this.running = running;
        this.inspection = inspection;
        this.inOrder = inOrder;
    }

    /** Returns how many cases are not retired. */
    long over(List<LoadedSuite> suites) throws InterruptedException {
        for (int i = 0; i < suites.size(); i++) {
            LoadedSuite suite = suites.get(i);
            long before = cases;
            try (CaseSource.Cursor cursor = suite.source().open(problems);
                    OrderedExecutor<List<InspectedCase>> pipeline =
                            new OrderedExecutor<>(running.executor(), this::absorb)) {
                for (CaseSource.Batch next = cursor.next(); next != null; next = cursor.next()) {
                    CaseSource.Batch batch = next;
                    pipeline.submit(() -> show(suite, batch));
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

    private void absorb(List<InspectedCase> shown) {
        cases += shown.size();
        shown.forEach(inOrder);
    }

    private List<InspectedCase> show(LoadedSuite suite, CaseSource.Batch batch) throws InterruptedException {
        List<InspectedCase> shown = new ArrayList<>();
        for (CaseSource.Entry entry : batch.decode()) {
            Case testCase = entry.testCase();
            if (testCase.governance().isRetired()) {
                inspection.inspectRetired(new InspectedCase(
                        suite, testCase, entry.location(), suite.graders().shared(), eval.canaries()));
                continue;
            }
            CaseGraders caseGraders = suite.graders().of(testCase, problems).orElse(null);
            if (caseGraders != null) {
                shown.add(new InspectedCase(suite, testCase, entry.location(), caseGraders, eval.canaries()));
            }
        }
        inspection.inspectAll(shown);
        return shown;
    }
}
