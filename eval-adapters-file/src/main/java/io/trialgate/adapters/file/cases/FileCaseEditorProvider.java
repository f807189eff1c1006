package io.trialgate.adapters.file.cases;

import io.trialgate.ports.CaseEditor;
import io.trialgate.ports.CaseEditorProvider;
import io.trialgate.ports.Options;
import java.nio.file.Path;

/** Provides the editor of case files, and of the lists in an eval file. */
public final class FileCaseEditorProvider implements CaseEditorProvider {
    @Override
    public String type() {
        return "file";
    }

    @Override
    public CaseEditor create(Options options) {
        return new FileCaseEditor(Path.of(options.text("eval")));
    }
}
