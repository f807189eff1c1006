package io.trialgate.runtime.internal.scan;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Value;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.store.CaseRows;
import java.util.List;

/** What two runs' cases must share to be compared: the test, what its own graders, its fixture and its simulated user were built from, and metadata or a
 * reference that is graded against. */
public final class CaseContent {
    private CaseContent() {}

    public static Fingerprint of(LoadedEval eval, Case testCase, CaseGraders caseGraders) {
        JsonWriter scratch = JsonWriter.canonical();
        return of(
                testCase,
                CaseRows.write(scratch, testCase).test(),
                caseGraders.ownDescription(),
                caseGraders.readsMetadata(),
                caseGraders.readsReference(),
                eval.fixtureAndUserDigests(testCase),
                scratch);
    }

    public static Fingerprint of(
            Case testCase,
            Fingerprint test,
            Value own,
            boolean readsMetadata,
            boolean readsReference,
            Value surroundings,
            JsonWriter scratch) {
        Fingerprint whole =
                readsReference ? fingerprint(scratch, Value.of(test.toString()), testCase.reference()) : test;
        boolean keyed = readsMetadata && !testCase.metadata().isAbsent();
        boolean plain = own.isMissing() && surroundings.isMissing() && !keyed;
        return plain
                ? whole
                : fingerprint(
                        scratch,
                        Value.of(whole.toString()),
                        own,
                        keyed ? testCase.metadata() : Value.NULL,
                        surroundings);
    }

    static Fingerprint fingerprint(JsonWriter scratch, Value... parts) {
        return scratch.clear().value(Value.list(List.of(parts))).fingerprintFrom(0);
    }
}
