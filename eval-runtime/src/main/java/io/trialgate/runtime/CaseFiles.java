package io.trialgate.runtime;

import io.trialgate.domain.Case;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.SuitePlan;
import io.trialgate.domain.value.Sha256;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.records.ExposureRecorder;
import io.trialgate.store.CaseRows;
import io.trialgate.store.RunStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Edits the cases of an eval file, where they are written, and leaves every other byte as it is. No file is replaced until
 * the edited text has loaded to exactly the intended cases. After an {@link InvalidInputException}, nothing was changed.
 */
public final class CaseFiles {
    private final Path evalFile;
    private final RunStore runStore;
    private final Plugins plugins;
    private final Clock clock;

    CaseFiles(Path evalFile, RunStore runStore, Plugins plugins, Clock clock) {
        this.evalFile = evalFile;
        this.runStore = runStore;
        this.plugins = plugins;
        this.clock = clock;
    }

    /** Adds a case that failed in a run to a suite. The output that failed becomes a {@code bad} one, never the answer key. */
    public EditedCase add(Run run, CaseEdit edit, String to) {
        CaseDrafts drafts = new CaseDrafts(evalFile, plugins);
        FailedTrial failed = FailedTrial.find(run.stored(), edit);
        SuitePlan from = failed.suite().plan();
        List<String> warnings = new ArrayList<>();
        Value fields = failed.fields(edit, warnings);
        String id = fields.get("id").text();
        SuiteContent into = drafts.read(to, id);
        into.requireFree(id, "give this one another with --id");
        boolean reveals = cross(from, into.suite(), drafts, edit, warnings);
        try (CaseEditor.Draft draft = drafts.editor().add(to, fields)) {
            SuiteContent after = CaseDrafts.after(drafts.load(draft), into, id);
            after.requireHeld(fields, warnings);
            if (drafts.eval.target().recording() != null
                    && after.found().recorded().stream()
                            .allMatch(each -> each.response() == null
                                    || each.response().output().equals(Value.of("")))) {
                warnings.add("the target is recorded, so the case needs a recorded output before it can pass");
            }
            if (reveals) {
                exposureRecorder().reveal(run.stored(), failed.suite());
            }
            return new EditedCase(id, from.name(), to, draft.commit(), warnings);
        }
    }

    /** Moves a case to another suite, with its id and its recorded trials. The reason is added to its {@code added_reason}. */
    public EditedCase move(CaseEdit edit, String to) {
        edit.requireNothingNew();
        CaseDrafts drafts = new CaseDrafts(evalFile, plugins);
        SuiteContent into = drafts.read(to, edit.id);
        SuiteContent from = drafts.find(edit, to);
        into.requireFree(edit.id, "an id is used once in a suite");
        from.requireOthers();
        List<String> warnings = new ArrayList<>();
        boolean reveals = cross(planOf(from.suite(), drafts), into.suite(), drafts, edit, warnings);
        Case moved = from.found().testCase();
        String earlier = moved.governance().addedReason();
        Value fields = CaseRows.flat(moved).toBuilder()
                .put(
                        "added_reason",
                        (earlier == null ? "" : earlier + "; ") + "moved from " + from.name() + ": " + edit.reason)
                .build();
        try (CaseEditor.Draft draft = drafts.editor().move(from.name(), edit.id, to, fields)) {
            LoadedEval drafted = drafts.load(draft);
            CaseDrafts.after(drafted, from, edit.id).requireFree(edit.id, "it could not be taken out");
            SuiteContent after = CaseDrafts.after(drafted, into, edit.id);
            after.requireHeld(fields, warnings);
            if (!after.found().recorded().equals(from.found().recorded())) {
                throw after.cannotHold("recorded trials");
            } else if (reveals) {
                exposureRecorder().reveal(runStore.exposures(), drafts.eval.name(), from.name(), from.sketch());
            }
            return new EditedCase(edit.id, from.name(), to, draft.commit(), warnings);
        }
    }

    /** Writes the reason as the case's {@code retired}, so that it is kept and no longer run. */
    public EditedCase retire(CaseEdit edit) {
        edit.requireNothingNew();
        CaseDrafts drafts = new CaseDrafts(evalFile, plugins);
        SuiteContent before = drafts.find(edit, null);
        Case active = before.found().testCase();
        if (active.governance().isRetired()) {
            throw new InvalidInputException(
                    before.found().location(), "the case " + Words.quote(edit.id) + " is retired already");
        }
        before.requireOthers();
        List<String> warnings = new ArrayList<>();
        if (active.critical() || before.suite().kind() == SuiteKind.CRITICAL) {
            warnings.add("this case was critical, and its failure no longer stops a release");
        }
        try (CaseEditor.Draft draft =
                drafts.editor().set(before.name(), edit.id, Value.from(Map.of("retired", edit.reason)))) {
            SuiteContent after = CaseDrafts.after(drafts.load(draft), before, edit.id);
            if (after.entry() != null && !after.found().testCase().governance().isRetired()) {
                throw new InvalidInputException(
                        "the reason " + Words.quote(edit.reason) + " reads as 'not retired'; say why in more words");
            }
            after.requireHeld(
                    CaseRows.flat(active).toBuilder()
                            .put("retired", edit.reason)
                            .build(),
                    warnings);
            if (!after.found().recorded().equals(before.found().recorded())) {
                throw after.cannotHold("recorded trials");
            }
            return new EditedCase(edit.id, before.name(), before.name(), draft.commit(), warnings);
        }
    }

    /** Says what changes for a case that goes from one suite to another. Returns whether that reveals a holdout's text. */
    private static boolean cross(
            SuitePlan from, LoadedSuite to, CaseDrafts drafts, CaseEdit edit, List<String> warnings) {
        boolean wasHeldOut = from.kind() == SuiteKind.HOLDOUT;
        if (wasHeldOut && !edit.holdout) {
            throw new InvalidInputException("'" + from.name()
                    + "' is a holdout; a case is taken from it only with --holdout, which is recorded");
        } else if (!wasHeldOut && to.kind() == SuiteKind.HOLDOUT) {
            warnings.add("this case has been seen in '" + from.name() + "', so it will flatter the holdout '"
                    + to.name() + "'");
        }
        if (!from.graders().equals(planOf(to, drafts).graders())) {
            warnings.add("'" + to.name() + "' has other graders or permissions than '" + from.name()
                    + "', so the verdict may differ, and a baseline will not pair the case");
        }
        if (from.kind() == SuiteKind.CRITICAL && to.kind() != SuiteKind.CRITICAL) {
            warnings.add("'" + from.name() + "' is a critical suite, and in '" + to.name()
                    + "' only a case that says so is critical");
        }
        return wasHeldOut;
    }

    private static SuitePlan planOf(LoadedSuite suite, CaseDrafts drafts) {
        return new SuitePlan(
                suite.name(), suite.kind(), Sha256.of(drafts.eval.evaluatorOf(suite)), SuitePlan.Extent.WHOLE);
    }

    private ExposureRecorder exposureRecorder() {
        return new ExposureRecorder(clock, Exposure.Kind.EDIT, null);
    }
}
