package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Case;
import io.trialgate.domain.Manifest;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.health.Health;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.Problems;
import io.trialgate.ports.RunListener;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.Panel;
import io.trialgate.runtime.internal.run.Pipeline;
import io.trialgate.runtime.internal.run.RunSettings;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One check of an eval that was found valid: what inspections may know, and where they report. Thread-safe. */
final class Checkup {
    private static final int LONGEST_EXCERPT = 200;

    private final LoadedEval eval;
    private final CheckSettings settings;
    private final Instant now;
    private final Findings findings = new Findings();
    private final List<FigureTable> figures = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    Checkup(LoadedEval eval, CheckSettings settings, Instant now) {
        this.eval = eval;
        this.settings = settings;
        this.now = now;
    }

    LoadedEval eval() {
        return eval;
    }

    CheckSettings settings() {
        return settings;
    }

    LocalDate today() {
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    /** Reports a fault. The detail is stored and shown for any case, so it must quote none of its text. */
    void found(Check check, Site site, String detail) {
        found(check, site, detail, "");
    }

    /** The excerpt may quote anything, such as a grader's reason: it is left out where text is withheld. */
    void found(Check check, Site site, String detail, String excerpt) {
        String shown = site.withheld() ? "" : Words.shorten(eval.redactor().clean(excerpt), LONGEST_EXCERPT);
        findings.add(new Finding(
                check,
                site.suite(),
                site.caseId(),
                site.location(),
                detail,
                shown,
                site.accepted().get(check)));
    }

    /** Adds figures to the result, unless there are no rows. */
    synchronized void measured(FigureTable table) {
        if (!table.rows().isEmpty()) {
            figures.add(table);
        }
    }

    /** Says what was not checked, and why. */
    synchronized void note(String note) {
        notes.add(note);
    }

    /** Shows an inspection the cases of these suites on all cores, but does not finish it. Returns their number. */
    long pass(List<LoadedSuite> suites, Inspection inspection) throws InterruptedException {
        // The survey has already reported all that reading has to say, unless a file changed since.
        Problems problems = new Problems();
        RunSettings running = settings.running();
        long[] cases = {0};
        for (int i = 0; i < suites.size(); i++) {
            LoadedSuite suite = suites.get(i);
            try (CaseSource.Cursor cursor = suite.source().open(problems);
                    Pipeline<Integer> pipeline = new Pipeline<>(running.executor(), shown -> cases[0] += shown)) {
                for (CaseSource.Batch next = cursor.next(); next != null; next = cursor.next()) {
                    CaseSource.Batch batch = next;
                    pipeline.submit(() -> show(suite, batch, inspection, problems));
                    running.listener()
                            .progressed(new RunListener.Progress(
                                    "inspecting cases", cases[0], (i + cursor.progress()) / suites.size()));
                }
                pipeline.finish();
            }
        }
        problems.check();
        return cases[0];
    }

    private int show(LoadedSuite suite, CaseSource.Batch batch, Inspection inspection, Problems problems)
            throws InterruptedException {
        int shown = 0;
        for (CaseSource.Entry entry : batch.decode()) {
            Case testCase = entry.testCase();
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Panel panel = testCase.governance().isRetired()
                    ? null
                    : suite.graders().of(testCase, problems).orElse(null);
            if (panel != null) {
                inspection.inspect(new Specimen(suite, testCase, entry.location(), panel, eval.canaries()));
                shown++;
            }
        }
        return shown;
    }

    synchronized Health result(Manifest manifest, long cases) {
        Map<String, String> digests = manifest.digests();
        return new Health(
                eval.name(),
                requireNonNull(digests.get("dataset")),
                requireNonNull(digests.get("evaluator")),
                now,
                cases,
                findings.groups(),
                figures,
                List.copyOf(notes));
    }
}
