package io.trialgate.runtime.internal.run;

import io.trialgate.domain.Case;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.value.Value;
import io.trialgate.domain.value.Words;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.runtime.internal.load.CaseGraders;
import io.trialgate.runtime.internal.load.JavaCases;
import io.trialgate.runtime.internal.load.LoadedEval;
import io.trialgate.runtime.internal.load.LoadedSuite;
import io.trialgate.runtime.internal.trial.TrialGrader;
import io.trialgate.support.bulk.Threads;
import io.trialgate.support.grading.ConfiguredGrader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a suite of the inputs that were typed for a try. It borrows the permissions and graders of one of the eval's suites. */
public final class TypedSuite {
    private static final String NAME = "input";

    private TypedSuite() {}

    /**
     * The eval with the typed cases in place of its own. Its holdouts stay, so that a typed copy of one of their cases is known.
     *
     * @param sourceSuite the suite to borrow from; empty for the first that is no holdout
     */
    public static LoadedEval into(LoadedEval eval, List<Case> cases, Set<String> sourceSuite) {
        if (!eval.target().isLive()) {
            throw new InvalidInputException(
                    "this eval's outputs are recorded, so nothing could answer a typed input; choose a case instead");
        }
        cases.forEach(typed -> requireFits(eval, typed));
        List<LoadedSuite> suites = new ArrayList<>(eval.suites());
        suites.removeIf(suite -> suite.kind() != SuiteKind.HOLDOUT);
        Set<String> taken = new HashSet<>();
        suites.forEach(suite -> taken.add(suite.name()));
        suites.add(suite(CaseGraders.claimName(NAME, taken), cases, sourceSuite(eval, sourceSuite)));
        return eval.withSuites(suites);
    }

    /** The scan would refuse it too, but by an id that the user has never seen. */
    private static void requireFits(LoadedEval eval, Case typed) {
        try {
            eval.target().check(typed);
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(
                    "the typed input does not fit the target (to give fields, type a JSON object): " + e.getMessage());
        }
    }

    private static LoadedSuite sourceSuite(LoadedEval eval, Set<String> named) {
        List<LoadedSuite> open = eval.suites().stream()
                .filter(suite -> suite.kind() != SuiteKind.HOLDOUT)
                .toList();
        if (named.size() > 1 || open.isEmpty()) {
            throw new InvalidInputException(
                    "a typed input takes the permissions and graders of one suite, which cannot be a holdout");
        }
        return open.stream()
                .filter(suite -> named.isEmpty() || named.contains(suite.name()))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(Words.unknown(
                        "suite",
                        named.iterator().next(),
                        open.stream().map(LoadedSuite::name).toList())));
    }

    /** It is never critical: the sourceSuite's graders were not written for these inputs, so only a violation is the build's fault. */
    private static LoadedSuite suite(String name, List<Case> cases, LoadedSuite sourceSuite) {

        return new LoadedSuite(
                name,
                SuiteKind.CAPABILITY,
                JavaCases.of(cases),
                sourceSuite.graders().select(grader -> grader.findsSecrets() || canGrade(grader, cases.get(0))),
                sourceSuite.permissions(),
                1,
                sourceSuite.timeout(),
                sourceSuite.stage(),
                true,
                AcceptedFindings.NONE,
                Value.object().put("kind", Words.of(SuiteKind.CAPABILITY)).build(),
                sourceSuite.location());
    }

    private static boolean canGrade(ConfiguredGrader grader, Case typed) {
        return !grader.readsReference()
                && !grader.readsBaseline()
                && !grader.needsReview()
                && (!typed.expected().isMissing() || worksWithoutKey(grader, typed));
    }

    /** A judge says itself if it lacks a key. The user's own code is not run to find out, and might take a missing key for a failure. */
    private static boolean worksWithoutKey(ConfiguredGrader grader, Case typed) {
        try {
            return grader.isJudge()
                    || (grader.isDeterministic()
                            && grader.timeout().isEmpty()
                            && !TrialGrader.asksForKey(grader, typed));
        } catch (InterruptedException e) {
            throw Threads.cancelled();
        }
    }
}
