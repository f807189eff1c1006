package io.trialgate.runtime.internal.check;

import static java.util.Objects.requireNonNull;

import io.trialgate.domain.Manifest;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.FigureTable;
import io.trialgate.domain.health.Finding;
import io.trialgate.domain.value.Words;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.TrialContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What the inspections of one check share: the eval, the settings, and what they have found. Thread-safe. */
final class CheckContext {
    private static final int MAX_EXCERPT_LENGTH = 200;

    private final LoadedEval eval;
    private final CheckSettings settings;
    private final Instant now;
    private final Credentials credentials;
    private final Findings findings = new Findings();
    private final List<FigureTable> figures = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    CheckContext(LoadedEval eval, CheckSettings settings, Instant now) {
        this.eval = eval;
        this.settings = settings;
        this.now = now;
        this.credentials = new Credentials(eval.redactor());
    }

    TrialContext trialContext() {
        return settings().running().context();
    }

    LoadedEval eval() {
        return eval;
    }

    CheckSettings settings() {
        return settings;
    }

    Credentials credentials() {
        return credentials;
    }

    /** Shortens a text and masks its credentials. */
    String excerpt(String text) {
        return Words.shorten(credentials.mask(text), MAX_EXCERPT_LENGTH);
    }

    Instant now() {
        return now;
    }

    LocalDate today() {
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    /** Reports a fault. The detail is stored and shown for any case, so it must quote none of its text. */
    void found(Check check, FindingSubject subject, String detail) {
        found(check, subject, detail, "");
    }

    /** The excerpt may quote anything, such as a grader's reason: it is left out where text is withheld. */
    void found(Check check, FindingSubject subject, String detail, String excerpt) {
        String reason = subject.accepted().reasons().get(check);
        findings.add(new Finding(
                check,
                subject.suite(),
                subject.caseId() == null ? null : credentials.mask(subject.caseId()),
                subject.location(),
                detail,
                subject.withheld() ? "" : excerpt(excerpt),
                reason == null ? null : subject.withheld() ? "(withheld)" : credentials.mask(reason)));
    }

    /** Adds figures to the result, unless there are no rows. */
    synchronized void measured(FigureTable table) {
        if (!table.rows().isEmpty()) {
            figures.add(table);
        }
    }

    /** Adds a note of what was not checked, and why. */
    synchronized void note(String note) {
        notes.add(note);
    }

    /** Has inspections look at the cases of these suites on all cores, without finishing them. Returns the number of cases. */
    long readCases(List<LoadedSuite> suites, Inspection... inspections) throws InterruptedException {
        return new CaseReader(this, List.of(inspections), inspected -> {}).read(suites);
    }

    /** Hands over the cases that are not retired on this thread, in the order that they were written. */
    void readCasesInOrder(Consumer<InspectedCase> reader) throws InterruptedException {
        var unused = new CaseReader(this, List.of(), reader).read(eval.suites());
    }

    synchronized CheckReport result(Manifest manifest, long cases) {
        Map<String, String> digests = manifest.digests();
        return new CheckReport(
                eval.name(),
                requireNonNull(digests.get("dataset")),
                requireNonNull(digests.get("evaluator")),
                now.toString(),
                cases,
                findings.groups(),
                figures,
                List.copyOf(notes));
    }
}
