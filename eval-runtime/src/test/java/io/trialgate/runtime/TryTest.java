package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.numbered;
import static io.trialgate.runtime.Evals.only;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Which cases a try takes, and what can be done with it afterwards. */
class TryTest {
    private static final Case HIDDEN = Case.of("hidden", "unseen words", "unseen words");

    private final Trialgate trialgate = Trialgate.builder().build();

    @Test
    void itTakesWhatMeetsEveryConditionAndNoCriticalCaseBesides() {
        Eval eval = eval(
                ECHO,
                suite("a", tagged("one", "x"), tagged("two", "y"), tagged("three", "z")),
                suite(SuiteKind.CRITICAL, "b", tagged("one", "y")));
        assertThat(tried(eval, new TryOptions().caseId("two").caseId("three"))).containsExactly("a/two", "a/three");
        assertThat(tried(eval, new TryOptions().caseId("one"))).containsExactly("a/one", "b/one");
        assertThat(tried(eval, new TryOptions().caseId("b/one"))).containsExactly("b/one");
        assertThat(tried(eval, new TryOptions().tag("y").tag("z").suite("a"))).containsExactly("a/two", "a/three");
        assertRefused(eval, new TryOptions().caseId("two").caseId("thre"), "did you mean \"three\"");
        assertRefused(eval, new TryOptions().caseId("two").tag("x"), "does not match");
        assertRefused(eval, new TryOptions().tag("x").tag("nothing"), "nothing");
        assertRefused(eval, new TryOptions().suite("c"), "suite");
        assertRefused(eval, new TryOptions().tag("x").suite("b"), "tag");
        assertRefused(eval, new TryOptions().caseId("one").input("hello"), "not both");
    }

    @Test
    void aSampleStaysTheSameUntilItsSeedChanges() {
        Eval eval = eval(ECHO, suite("s", numbered(1200)));
        List<String> sample = tried(eval, new TryOptions().sample(7));
        assertThat(sample).hasSize(7).isEqualTo(tried(eval, new TryOptions().sample(7)));
        assertThat(tried(eval, new TryOptions().sample(7).seed(1))).hasSize(7).isNotEqualTo(sample);
        assertThat(tried(eval, new TryOptions())).hasSize(5).isSubsetOf(sample);
    }

    @Test
    void whatFailedIsTriedAgain() {
        Eval eval = eval(ECHO, suite("s", numbered(10)));
        assertThat(tried(eval, new TryOptions().failedIn(trialgate.run(eval)))).containsExactly("s/c0", "s/c7");
    }

    @Test
    void itNeedsNoGraderAndNothingPassesWithoutOne() {
        Eval eval = eval(ECHO, Suite.regression("s").cases(RIGHT));
        List<TrialRecord> heard = new ArrayList<>();
        Run tried = trialgate.tryOut(eval, new TryOptions(), new RunOptions().onTrial(heard::add));
        assertThat(heard).singleElement().satisfies(trial -> {
            assertThat(trial.output().text()).isEqualTo("yes");
            assertThat(trial.isUngraded()).isTrue();
            assertThat(trial.status().isUnresolved()).isTrue();
        });
        assertThat(tried.decision()).isEqualTo(Decision.UNGATED);
        assertRefused(() -> trialgate.run(eval), "no required grader");
    }

    @Test
    void aTypedInputGetsTheGradersThatCanGradeIt() {
        Eval eval = eval(ECHO, suite("s", RIGHT).grader(Spec.type("regex").with("pattern", "^h")));
        TrialRecord plain = only(trialgate.tryOut(eval, new TryOptions().input("hello")));
        assertThat(plain.trial().grades()).extracting(NamedGrade::grader).containsExactly("regex");
        assertThat(plain.status()).isEqualTo(Status.PASSED);
        assertThat(only(trialgate.tryOut(eval, new TryOptions().input("hello").expected("bye")))
                        .cause())
                .startsWith("equals");
        assertThat(only(trialgate.tryOut(eval, new TryOptions().input(Map.of("town", "Graz"))))
                        .output()
                        .text())
                .contains("Graz");
    }

    @Test
    void itTakesNoHoldoutUnderAnyName() {
        Eval eval = eval(
                ECHO,
                suite("open", RIGHT, Case.of("copy", "unseen words", "")),
                suite(SuiteKind.HOLDOUT, "held", HIDDEN));
        assertThat(tried(eval, new TryOptions().sample(100))).containsExactly("open/right");
        assertRefused(eval, new TryOptions().caseId("hidden"), "holdout");
        assertRefused(eval, new TryOptions().caseId("copy"), "holdout");
        assertRefused(eval, new TryOptions().suite("held"), "holdout");
        assertRefused(eval, new TryOptions().input("Unseen  words"), "holdout");
        assertRefused(() -> trialgate.tryOut(eval, new TryOptions(), new RunOptions().holdout()), "holdout");
        assertRefused(eval(ECHO, suite("renamed", HIDDEN)), new TryOptions(), "holdout");
        assertThat(trialgate.exposures()).isEmpty();
    }

    @Test
    void aFailedStageHoldsNoChosenCaseBack() {
        Eval eval = eval(
                ECHO,
                suite(SuiteKind.CRITICAL, "first", WRONG),
                suite("second", RIGHT).stage(2));
        assertThat(statuses(trialgate.tryOut(eval, new TryOptions())))
                .containsExactly("first/wrong FAILED", "second/right PASSED");
    }

    @Test
    void itStandsInForNoRun() {
        Eval eval = eval(ECHO, suite(SuiteKind.CRITICAL, "s", RIGHT));
        Run tried = trialgate.tryOut(eval, new TryOptions());
        assertThat(tried.decision()).isEqualTo(Decision.UNGATED);
        assertThatThrownBy(tried::requirePass).hasMessageContaining("a try decides nothing");
        List.<ThrowingCallable>of(
                        () -> Evals.export(tried),
                        tried::cases,
                        () -> new RunOptions().baseline(tried),
                        () -> trialgate.regrade(tried, eval),
                        () -> trialgate.resume(eval, tried, new RunOptions()),
                        () -> trialgate.gate(tried),
                        () -> trialgate.reviews(tried),
                        () -> Eval.builder("demo").casesFrom(tried))
                .forEach(use -> assertRefused(use, "is a try"));
    }

    @Test
    void itDisplacesNoRunAsTheLatest() {
        Eval eval = eval(ECHO, suite("s", RIGHT));
        Run first = trialgate.tryOut(eval, new TryOptions());
        assertThat(trialgate.find("latest").id()).isEqualTo(first.id());
        Run run = trialgate.run(eval);
        Run second = trialgate.tryOut(eval, new TryOptions());
        assertThat(trialgate.find("latest").id()).isEqualTo(run.id());
        assertThat(trialgate.find("tried").id()).isEqualTo(second.id());
        assertThat(trialgate.runs().map(Run::id)).containsExactly(run.id());
        assertThat(trialgate.history().runs(null, null)).hasSize(1);
        assertThat(second.manifest()).isEqualTo(run.manifest());
        assertThat(trialgate.releases().audit().problems()).isEmpty();
    }

    private static Case tagged(String id, String tag) {
        return Case.builder().id(id).input(id).expected(id).tags(tag).build();
    }

    private List<String> tried(Eval eval, TryOptions cases) {
        return trialgate.tryOut(eval, cases).trials().map(TrialRecord::name).toList();
    }

    private void assertRefused(Eval eval, TryOptions cases, String why) {
        assertRefused(() -> trialgate.tryOut(eval, cases), why);
    }

    private static void assertRefused(ThrowingCallable use, String why) {
        assertThatThrownBy(use).isInstanceOf(InvalidInputException.class).hasMessageContaining(why);
    }
}
