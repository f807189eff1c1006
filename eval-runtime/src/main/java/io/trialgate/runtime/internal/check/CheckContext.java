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
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** One check of an eval that was found valid: what inspections may know, and where they report. Thread-safe. */
final class CheckContext {
    private static final int LONGEST_EXCERPT = 200;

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

    LoadedEval eval() {
        return eval;
    }

    CheckSettings settings() {
        return settings;
    }

    Credentials credentials() {
        return credentials;
    }

    /** Text as it may be shown, if it is not withheld. */
    String excerpt(String text) {
        return Words.shorten(credentials.mask(text), LONGEST_EXCERPT);
    }

    LocalDate today() {
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    /** Reports a fault. The detail is stored and shown for any case, so it must quote none of its text. */
    void found(Check check, FindingSubject site, String detail) {
        found(check, site, detail, "");
    }

    /** The excerpt may quote anything, such as a grader's reason: it is left out where text is withheld. */
    void found(Check check, FindingSubject site, String detail, String excerpt) {
        String reason = site.accepted().reasons().get(check);
        findings.add(new Finding(
                check,
                site.suite(),
                site.caseId() == null ? null : credentials.mask(site.caseId()),
                site.location(),
                detail,
                site.withheld() ? "" : excerpt(excerpt),
                reason == null ? null : site.withheld() ? "(withheld)" : credentials.mask(reason)));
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
        return new CasePass(eval, settings.running(), inspection, inspected -> {}).over(suites);
    }

    /** Hands over the cases that are not retired on this thread, in the order that they were written. */
    void passInOrder(List<LoadedSuite> suites, Consumer<InspectedCase> reader) throws InterruptedException {
        var unused = new CasePass(eval, settings.running(), inspected -> {}, reader).over(suites);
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
