package io.trialgate.testkit.contract;

import static io.trialgate.testkit.contract.Sabotage.isCaught;

import com.google.common.collect.Lists;
import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.EvalReader;
import io.trialgate.ports.Problems;
import io.trialgate.ports.Reporter;
import io.trialgate.support.json.Json;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BrokenReadersTest {
    private static CaseSource source(List<Case> cases, int batch, List<Evidence> recorded) {
        return problems -> {
            Iterator<List<Case>> batches = Lists.partition(cases, batch).iterator();
            return () -> batches.hasNext() ? batch(batches.next(), recorded) : null;
        };
    }

    private static CaseSource.Batch batch(List<Case> cases, List<Evidence> recorded) {
        return () -> cases.stream()
                .map(each -> new CaseSource.Entry(each, Location.NONE, recorded))
                .toList();
    }

    @Test
    void aSourceThatReordersAndReadsAllAtOnce() {
        isCaught(
                CaseSourceContract.of(cases -> source(Lists.reverse(cases), 10_000, List.of())), "in order", "at most");
    }

    @Test
    void aSourceThatCanBeReadOnlyOnce() {
        isCaught(
                CaseSourceContract.of(cases -> {
                    CaseSource.Cursor only = source(cases, 100, List.of()).open(new Problems());
                    return problems -> only;
                }),
                "every cursor",
                "other threads");
    }

    @Test
    void aSourceThatDropsBadCasesSilently() {
        isCaught(CaseSourceContract.ofTwoMistakes(source(List.of(Case.of("a", "b")), 1, List.of())), "each mistake");
    }

    @Test
    void aRecordingThatMakesUpOutputs() {
        List<Evidence> empty = Collections.nCopies(3, Evidence.of(Response.of("")));
        isCaught(
                RecordingContract.of(rows -> source(
                        rows.stream()
                                .map(RecordingContract.Row::testCase)
                                .distinct()
                                .toList(),
                        100,
                        empty)),
                "its output",
                "makes up no");
    }

    @Test
    void aReaderThatIgnoresItsFile() {
        EvalReader reader = (file, overrides) -> Spec.type("x").with("suites", List.of(Map.of()));
        isCaught(
                EvalReaderContract.of(reader, Json::write, "{"),
                "reads what",
                "line of each",
                "in order",
                "does not fit",
                "missing",
                "malformed");
    }

    @Test
    void aReporterThatDropsMarkupCountsItsCallsAndHidesErrors() {
        AtomicInteger calls = new AtomicInteger();
        Reporter reporter = (run, out) -> {
            try (PrintWriter printer = new PrintWriter(out)) {
                if (run.stopped().isEmpty()) {
                    printer.print(calls.incrementAndGet());
                    run.trials().forEach(trial -> printer.print(trial.name()));
                }
            }
        };
        isCaught(
                ReporterContract.of(reporter, html -> html.replaceAll("<[^>]*>", "")),
                "markup",
                "stopped",
                "keeps nothing",
                "open",
                "IOException");
    }

    @Test
    void aSourceThatDropsScripts() {
        isCaught(
                CaseSourceContract.ofConversations(cases -> source(
                        Lists.transform(
                                cases, each -> each.withInputAndKey(each.task().input(), each.expected())),
                        10,
                        List.of())),
                "every turn");
    }
}
