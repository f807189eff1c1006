package io.trialgate.runtime;

import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Plugins;
import io.trialgate.runtime.internal.edit.CaseDrafts;
import io.trialgate.runtime.internal.edit.CaseFileEditor;
import io.trialgate.store.RunStore;
import java.nio.file.Path;
import java.time.Clock;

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
        return editor(edit).add(run.stored(), to);
    }

    /** Moves a case to another suite, with its id and its recorded trials. The reason is added to its {@code added_reason}. */
    public EditedCase move(CaseEdit edit, String to) {
        return editor(edit).move(to, runStore.exposures());
    }

    /** Writes the reason as the case's {@code retired}, so that it is kept and no longer run. */
    public EditedCase retire(CaseEdit edit) {
        return editor(edit).retire();
    }

    private CaseFileEditor editor(CaseEdit edit) {
        CaseDrafts drafts = new CaseDrafts(
                evalFile,
                plugins,
                eval().build().loaded(),
                suites -> eval().with("suites", suites).build().loaded());
        return new CaseFileEditor(drafts, edit.request(), clock);
    }

    private Eval.Builder eval() {
        return Eval.from(evalFile).plugins(plugins);
    }
}
