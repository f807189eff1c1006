package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.Panel;
import io.trialgate.runtime.internal.store.CaseRows;

/** What two runs' cases must share to be compared: the test, what its own graders and its fixture were built from, and metadata that is graded against. */
public final class CaseContent {
    private CaseContent() {}

    public static Fingerprint of(LoadedEval eval, Case testCase, Panel panel) {
        JsonWriter scratch = JsonWriter.canonical();
        return BatchSurvey.content(
                testCase,
                CaseRows.write(scratch, testCase).test(),
                panel.ownDescription(),
                panel.readsMetadata(),
                eval.toolbox().identify(testCase.setup()),
                scratch);
    }
}
