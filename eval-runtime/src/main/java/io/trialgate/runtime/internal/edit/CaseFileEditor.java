package io.trialgate.runtime.internal.edit;

import io.trialgate.domain.Case;
import io.trialgate.domain.CaseLabel;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteGovernance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.EditedCase;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.store.CaseKeys;
import io.trialgate.store.CaseRows;
import io.trialgate.store.ExposureLog;
import io.trialgate.store.StoredRun;
import io.trialgate.store.StoredSuiteCases;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Carries out one edit of an eval's cases. No file is replaced until the draft has loaded to the intended cases. */
public final class CaseFileEditor {
    private final CaseDrafts drafts;
    private final EditRequest edit;
    private final ExposureRecorder exposures;
    private final List<String> warnings = new ArrayList<>();

    public CaseFileEditor(CaseDrafts drafts, EditRequest edit, Clock clock) {
        this.drafts = drafts;
        this.edit = edit;
        this.exposures = new ExposureRecorder(clock, Exposure.Kind.EDIT, null);
    }

    public EditedCase add(StoredRun run, String to) {
        FailedTrial failed = FailedTrial.find(run, edit);
        SuitePlan from = failed.suite().plan();
        Value copied = failed.fields(edit, warnings);
        String id = copied.get("id").text();
        SuiteContent into = drafts.read(to, id);
        Value fields = withRestrictions(
                copied, failed.testCase(), new StoredSuiteCases(run, failed.suite()).about(), into.suite());
        if (failed.label().protection() == CaseLabel.Protection.HOLDOUT) {
            throw new InvalidInputException(
                    "the case " + Words.quote(edit.id()) + " belongs to a holdout; take it from there, with --holdout");
        }
        into.requireIdUnused(id, "give this one another with --id");
        boolean reveals = checkTransfer(from, into.suite());
        try (CaseEditor.Draft draft = drafts.editor().add(drafts.file, to, fields)) {
            draft.attach(failed.testCase().task().attachments());
            SuiteContent after = CaseDrafts.after(drafts.load(draft), into, id);
            after.requireFields(fields, warnings);
            if (drafts.eval.target().recording() != null
                    && after.found().recorded().stream()
                            .allMatch(each -> each.response() == null
                                    || each.response().output().equals(Value.of("")))) {
                warnings.add("the target is recorded, so the case needs a recorded output before it can pass");
            }
            if (reveals) {
                exposures.reveal(run, failed.suite());
                release(ExposureLog.beside(run), failed.testCase(), into.suite());
            }
            return new EditedCase(id, from.name(), to, draft.commit(), warnings);
        }
    }

    public EditedCase move(String to, ExposureLog log) {
        edit.refuseOptionsOfAdd();
        SuiteContent into = drafts.read(to, edit.id());
        SuiteContent from = drafts.find(edit, to);
        into.requireIdUnused(edit.id(), "an id is used once in a suite");
        from.requireOtherCases();
        boolean reveals = checkTransfer(planOf(from.suite()), into.suite());
        if (!from.suite().keepsText() && into.suite().keepsText()) {
            warnings.add("'" + from.name() + "' has 'keep: grades' and '" + to
                    + "' does not, so runs will now store the case's text");
        }
        Case moved = from.found().testCase();
        String earlier = moved.governance().addedReason();
        Value fields = withRestrictions(
                        CaseRows.flat(moved), moved, from.suite().about(), into.suite())
                .toBuilder()
                .put(
                        "added_reason",
                        (earlier == null ? "" : earlier + "; ") + "moved from " + from.name() + ": " + edit.reason())
                .build();
        try (CaseEditor.Draft draft = drafts.editor().move(drafts.file, from.name(), edit.id(), to, fields)) {
            draft.attach(moved.task().attachments());
            LoadedEval drafted = drafts.load(draft);
            CaseDrafts.after(drafted, from, edit.id()).requireIdUnused(edit.id(), "it could not be taken out");
            SuiteContent after = CaseDrafts.after(drafted, into, edit.id());
            after.requireFields(fields, warnings);
            after.requireRecordedTrialsOf(from);
            if (reveals) {
                exposures.reveal(log, drafts.eval.name(), from.name(), from.sketch());
                release(log, moved, into.suite());
            }
            return new EditedCase(edit.id(), from.name(), to, draft.commit(), warnings);
        }
    }

    public EditedCase retire() {
        edit.refuseOptionsOfAdd();
        SuiteContent before = drafts.find(edit, null);
        Case active = before.found().testCase();
        if (active.governance().isRetired()) {
            throw new InvalidInputException(
                    before.found().location(), "the case " + Words.quote(edit.id()) + " is retired already");
        }
        before.requireOtherCases();
        if (active.critical() || before.suite().kind() == SuiteKind.CRITICAL) {
            warnings.add("this case was critical, and its failure no longer stops a release");
        }
        try (CaseEditor.Draft draft = drafts.editor()
                .set(drafts.file, before.name(), edit.id(), Value.from(Map.of("retired", edit.reason())))) {
            SuiteContent after = CaseDrafts.after(drafts.load(draft), before, edit.id());
            if (after.entry() != null && !after.found().testCase().governance().isRetired()) {
                throw new InvalidInputException(
                        "the reason " + Words.quote(edit.reason()) + " reads as 'not retired'; say why in more words");
            }
            after.requireFields(
                    CaseRows.flat(active).toBuilder()
                            .put("retired", edit.reason())
                            .build(),
                    warnings);
            after.requireRecordedTrialsOf(before);
            return new EditedCase(edit.id(), before.name(), before.name(), draft.commit(), warnings);
        }
    }

    /** A case's fields, restricted if only its old suite said so. Warns if the new suite would keep it longer. */
    private Value withRestrictions(Value fields, Case testCase, Value from, LoadedSuite to) {
        LocalDate keptUntil = SuiteGovernance.retainUntil(to.about()).orElse(LocalDate.MAX);
        SuiteGovernance.retainUntil(from)
                .filter(keptUntil::isAfter)
                .ifPresent(until -> warnings.add("the case was to be kept until " + until + ", and '" + to.name()
                        + "' keeps it longer; see its provenance.retain_until"));
        return SuiteGovernance.isRestricted(from) && !testCase.governance().isRestricted()
                ? fields.toBuilder().put("sensitivity", "restricted").build()
                : fields;
    }

    /** Lets a holdout's case be shown in its new suite, unless that is a holdout too. */
    private static void release(ExposureLog log, Case testCase, LoadedSuite to) {
        if (to.kind() != SuiteKind.HOLDOUT) {
            CaseKeys released = new CaseKeys();
            released.add(testCase);
            log.release(released);
        }
    }

    /** Warns of what changes for a case in its new suite. Returns true if the transfer reveals a holdout's text. */
    private boolean checkTransfer(SuitePlan from, LoadedSuite to) {
        boolean wasHeldOut = from.kind() == SuiteKind.HOLDOUT;
        if (wasHeldOut && !edit.holdout()) {
            throw new InvalidInputException("'" + from.name()
                    + "' is a holdout; a case is taken from it only with --holdout, which is recorded");
        } else if (!wasHeldOut && to.kind() == SuiteKind.HOLDOUT) {
            warnings.add("this case has been seen in '" + from.name() + "', so it will flatter the holdout '"
                    + to.name() + "'");
        }
        if (!from.graders().equals(planOf(to).graders())) {
            warnings.add("'" + to.name() + "' has other graders or permissions than '" + from.name()
                    + "', so the verdict may differ, and a baseline will not pair the case");
        }
        if (from.kind() == SuiteKind.CRITICAL && to.kind() != SuiteKind.CRITICAL) {
            warnings.add("'" + from.name() + "' is a critical suite, and in '" + to.name()
                    + "' only a case that says so is critical");
        }
        return wasHeldOut;
    }

    private SuitePlan planOf(LoadedSuite suite) {
        return new SuitePlan(
                suite.name(), suite.kind(), Sha256.of(drafts.eval.evaluatorOf(suite)), SuitePlan.Extent.WHOLE);
    }
}
