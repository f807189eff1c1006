package io.trialgate.runtime.internal.run;

import com.google.common.collect.Maps;
import io.trialgate.domain.Case;
import io.trialgate.domain.Evidence;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Trial;
import io.trialgate.domain.value.Fingerprint;
import io.trialgate.domain.value.JsonWriter;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.Problems;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.scan.CaseContent;
import io.trialgate.runtime.internal.trial.EarlierGrades;
import io.trialgate.store.CaseRows;
import io.trialgate.store.StoredCase;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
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
        LoadedEval eval,
        boolean sameBaseline) {

    /** False if the target would now be given another input, user, fixture, tools or faults. Where the text is gone, nothing says so. */
    boolean hadSameTask() {
        Case then = kept.testCase();
        if (then == null) {
            return true;
        }
        Value surroundings = eval.fixtureAndUserDigests(today);
        return same(then.question(), today.question())
                && same(then.setup().fixture(), today.setup().fixture())
                && same(then.setup().tools(), today.setup().tools())
                && then.setup().faults().equals(today.setup().faults())
                && (surroundings.isMissing() || hadContent(then, ownGraders(then), surroundings));
    }

    /** The evidence of a trial, by its place from 0; or why there is none. */
    Evidence evidence(int place) {
        Evidence evidence = kept.evidence().get(place);
        boolean usable = evidence.response() == null ? !evidence.faults().isEmpty() : kept.testCase() != null;
        return usable ? evidence : Evidence.NONE.withFault("no evidence of it was stored, or it was purged");
    }

    /** The grades of a trial, by its place from 0. A program is run again where it can be, since it may have been edited. */
    EarlierGrades grades(int place) {
        boolean canRunProgram = eval.loadedTools().environment() == null
                && !kept.evidence().get(place).redacted();
        return entry -> canRunProgram && entry.grader().isProgram()
                ? Optional.empty()
                : grade(kept.trials().get(place), entry);
    }

    /** The verdict that this very grader gave this very case; empty if either has changed, or it gave none. */
    private Optional<Grade> grade(Trial trial, CaseGraders.Entry entry) {
        ConfiguredGrader grader = entry.grader();
        Case then = kept.testCase();
        if (then == null
                || !sameTurnAndKey(then, entry)
                || !same(then.context(), today.context())
                || !same(then.metadata(), today.metadata())
                || (grader.readsReference() && !same(then.reference(), today.reference()))
                || (!sameBaseline && grader.readsBaseline())) {
            return Optional.empty();
        }
        Map<String, Value> earlier = gradersByName(then, eval.fixtureAndUserDigests(today));
        Value wanted = withoutRequired(grader.description());
        return Stream.concat(Stream.of(entry.name()), earlier.keySet().stream())
                .filter(each -> wanted.equals(earlier.get(each)))
                .findFirst()
                .flatMap(each -> EarlierGrades.verdictIn(trial, each, entry));
    }

    private boolean sameTurnAndKey(Case then, CaseGraders.Entry entry) {
        OptionalInt turn = entry.turn();
        return turn.equals(then.script().turnOf(entry.name()))
                && (turn.isEmpty()
                        ? same(then.expected(), today.expected())
                        : same(
                                then.atTurn(turn.getAsInt()).expected(),
                                today.atTurn(turn.getAsInt()).expected()));
    }

    /** A case is stored with the names of its files, so only its fingerprint shows that they held the same. */
    private boolean hadContent(Case then, Value own, Value surroundings) {
        JsonWriter scratch = JsonWriter.canonical();
        Fingerprint test = CaseRows.write(scratch, then).test();
        return Stream.of(true, false)
                .flatMap(readsMetadata -> Stream.of(false, true)
                        .map(readsReference ->
                                CaseContent.of(then, test, own, readsMetadata, readsReference, surroundings, scratch)))
                .anyMatch(kept.label().content()::equals);
    }

    private Value ownGraders(Case then) {
        return then.allGraders().equals(today.allGraders())
                ? caseGraders.ownDescription()
                : suite.graders()
                        .of(then, new Problems())
                        .map(CaseGraders::ownDescription)
                        .orElse(Value.MISSING);
    }

    private Map<String, Value> gradersByName(Case then, Value surroundings) {
        Value own = ownGraders(then);
        boolean known = !own.isMissing() && hadContent(then, own, surroundings);
        List<Value> all = new ArrayList<>(sharedGraders.items());
        // Those that are not known as they were built still take up their names.
        all.addAll(
                known
                        ? own.items()
                        : then.allGraders().stream().map(Spec::value).toList());
        Map<String, Value> named = CaseGraders.byName(all);
        named.replaceAll((name, description) -> withoutRequired(description));
        return named;
    }

    private static Value withoutRequired(Value description) {
        return Value.from(Maps.filterKeys(description.fields(), key -> !key.equals("required")));
    }

    private static boolean same(Value a, Value b) {
        return a.isAbsent() ? b.isAbsent() : a.equals(b);
    }
}
