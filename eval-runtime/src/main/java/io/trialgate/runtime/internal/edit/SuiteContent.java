package io.trialgate.runtime.internal.edit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.CaseSource;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.store.CaseRows;
import io.trialgate.store.HoldoutSketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a suite loads to, as far as an edit of one case must know.
 *
 * @param entry the case, or null if the suite lacks it
 * @param others a fingerprint of each other case, with its recorded trials
 * @param hasOtherActive whether any of those is not retired
 * @param sketch identifies a holdout's cases, so that its exposures can be counted
 */
record SuiteContent(
        LoadedSuite suite,
        CaseSource.@Nullable Entry entry,
        List<Fingerprint> others,
        boolean hasOtherActive,
        HoldoutSketch sketch) {
    static SuiteContent read(LoadedSuite suite, String id) {
        Problems problems = new Problems();
        List<Fingerprint> others = new ArrayList<>();
        CaseSource.Entry found = null;
        boolean hasOtherActive = false;
        HoldoutSketch sketch = new HoldoutSketch();
        try (CaseSource.Cursor cursor = suite.source().open(problems)) {
            for (CaseSource.Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (CaseSource.Entry entry : batch.decode()) {
                    if (suite.kind() == SuiteKind.HOLDOUT) {
                        sketch.add(entry.testCase());
                    }
                    if (!entry.testCase().id().equals(id)) {
                        others.add(Fingerprint.of(CaseRows.flat(entry.testCase()).toBuilder()
                                .put("recorded", entry.recorded().toString())
                                .build()));
                        hasOtherActive |= !entry.testCase().governance().isRetired();
                    } else if (found == null) {
                        found = entry;
                    } else {
                        problems.add(
                                entry.location(),
                                "the id " + Words.quote(id) + " is used twice; give each case its own");
                    }
                }
            }
            cursor.finish();
        }
        if (problems.any() && suite.kind() == SuiteKind.HOLDOUT) {
            throw new InvalidInputException(
                    suite.location(), "the cases of holdout '" + suite.name() + "' do not load");
        }
        problems.check();
        return new SuiteContent(suite, found, others, hasOtherActive, sketch);
    }

    String name() {
        return suite.name();
    }

    CaseSource.Entry found() {
        return requireNonNull(entry);
    }

    void requireIdUnused(String id, String advice) {
        if (entry != null) {
            throw new InvalidInputException(
                    entry.location(), "suite '" + name() + "' has a case " + Words.quote(id) + " already; " + advice);
        }
    }

    void requireOtherCases() {
        if (!hasOtherActive) {
            throw new InvalidInputException(
                    suite.location(),
                    "this would leave suite '" + name()
                            + "' with no case to run; give it another first, or change the suite itself in the eval file");
        }
    }

    /** Refuses unless the case is there with exactly these fields. A number may have become its text, with a warning. */
    void requireFields(Value fields, List<String> warnings) {
        Value held = entry == null ? Value.MISSING : CaseRows.flat(entry.testCase());
        List<String> lost = new ArrayList<>();
        for (String key : Sets.union(fields.fields().keySet(), held.fields().keySet())) {
            Value given = fields.get(key);
            if (given.equals(held.get(key))) {
                continue;
            }
            if (Set.of("expected", "reference").contains(key)
                    && (given.isNumber() || given.kind() == Value.Kind.BOOLEAN)
                    && held.get(key).equals(Value.of(given.text()))) {
                warnings.add("the file of suite '" + name() + "' holds the case's '" + key
                        + "' as text, so a baseline may take the case for changed");
            } else {
                lost.add("'" + key + "'");
            }
        }
        if (!lost.isEmpty()) {
            throw cannotHold(entry == null ? "'id'" : String.join(", ", lost));
        }
    }

    void requireRecordedTrialsOf(SuiteContent before) {
        if (!found().recorded().equals(before.found().recorded())) {
            throw cannotHold("recorded trials");
        }
    }

    boolean hasNoCaseToRun() {
        return !hasOtherActive
                && (entry == null || entry.testCase().governance().isRetired());
    }

    private InvalidInputException cannotHold(String what) {
        return new InvalidInputException(
                suite.location(),
                "suite '" + name() + "' cannot hold the case's " + what
                        + ", which would read back as something else; JSONL with no 'map' holds any case");
    }
}
