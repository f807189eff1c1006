package io.trialgate.runtime.internal.run;

import com.google.common.collect.Maps;
import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.load.LoadedTools;
import io.trialgate.runtime.internal.scan.CaseContent;
import io.trialgate.store.CaseRows;
import io.trialgate.store.StoredCase;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A case as a stored run had it, beside the same case today.
 *
 * @param sharedGraders its suite's, as the stored manifest describes them
 * @param sameBaseline whether a grader that reads the baseline's outputs would be given the same
 */
record PreviousCase(
        StoredCase kept,
        Value sharedGraders,
        Case today,
        CaseGraders caseGraders,
        LoadedSuite suite,
        boolean hadEnvironment,
        boolean sameBaseline) {

    /** False if the target would now be given another input, fixture or faults. Where the text is gone, nothing says so. */
    boolean hadSameTask(LoadedTools loadedTools) {
        Case then = kept.testCase();
        if (then == null) {
            return true;
        }
        Value fixture = loadedTools.identify(today.setup());
        return same(then.task().input(), today.task().input())
                && same(then.setup().fixture(), today.setup().fixture())
                && then.setup().faults().equals(today.setup().faults())
                && (fixture.isMissing() || hadContent(then, ownGraders(then), fixture));
    }

    /** The grade that this very grader gave this very case, with its dimensions; empty if either has changed, or it gave none. */
    Optional<Grade> grade(Trial trial, String name, ConfiguredGrader grader, LoadedTools loadedTools) {
        Case then = kept.testCase();
        if (then == null
                || !same(then.expected(), today.expected())
                || !same(then.context(), today.context())
                || !same(then.metadata(), today.metadata())
                || (!sameBaseline && grader.description().get("against").text().equals("baseline"))) {
            return Optional.empty();
        }
        Map<String, Value> earlier = gradersByName(then, loadedTools.identify(today.setup()));
        Value wanted = essence(grader.description());
        return Stream.concat(Stream.of(name), earlier.keySet().stream())
                .filter(each -> wanted.equals(earlier.get(each)))
                .findFirst()
                .map(each -> CaseGraders.gradeIn(trial, each, grader))
                .filter(grade -> grade.isResolved() || grade.verdict() == Grade.Verdict.PENDING);
    }

    /** A case is stored with the names of its files, so only its fingerprint shows that they held the same. */
    private boolean hadContent(Case then, Value own, Value fixture) {
        JsonWriter scratch = JsonWriter.canonical();
        Fingerprint test = CaseRows.write(scratch, then).test();
        return Stream.of(true, false)
                .anyMatch(readsMetadata -> CaseContent.of(then, test, own, readsMetadata, fixture, scratch)
                        .equals(kept.label().content()));
    }

    private Value ownGraders(Case then) {
        return then.graders().equals(today.graders())
                ? caseGraders.ownDescription()
                : suite.graders()
                        .of(then, new Problems())
                        .map(CaseGraders::ownDescription)
                        .orElse(Value.MISSING);
    }

    private Map<String, Value> gradersByName(Case then, Value fixture) {
        Value own = ownGraders(then);
        boolean known = !own.isMissing() && hadContent(then, own, fixture);
        List<Value> all = new ArrayList<>(sharedGraders.items());
        // Those that are not known as they were built still take up their names.
        all.addAll(
                known ? own.items() : then.graders().stream().map(Spec::value).toList());
        Map<String, Value> named = CaseGraders.byName(all);
        named.replaceAll((name, description) -> essence(description));
        return named;
    }

    private static Value essence(Value description) {
        return Value.from(Maps.filterKeys(description.fields(), key -> !key.equals("required")));
    }

    private static boolean same(Value a, Value b) {
        return a.isAbsent() ? b.isAbsent() : a.equals(b);
    }
}
