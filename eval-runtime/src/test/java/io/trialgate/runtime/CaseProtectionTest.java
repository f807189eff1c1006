package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.allText;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.open;
import static io.trialgate.runtime.Evals.run;
import static io.trialgate.runtime.Evals.statuses;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Exposure;
import io.trialgate.domain.Governance;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.domain.gate.Decision;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CaseProtectionTest {
    private static final String TEXT = "zq-marker";
    private static final Case MARKED = Case.of("marked", TEXT, TEXT);

    @TempDir
    Path store;

    private final List<String> sent = new CopyOnWriteArrayList<>();
    private final AtomicBoolean down = new AtomicBoolean();
    private final Target echo = Target.of(task -> {
        if (down.get()) {
            throw Failure.fatal("no quota");
        }
        sent.add(task.text());
        return task.text();
    });

    private Trialgate on(String instant) {
        return Trialgate.builder()
                .store(store)
                .clock(Clock.fixed(Instant.parse(instant), ZoneOffset.UTC))
                .build();
    }

    private static Suite expiring(SuiteKind kind) {
        return suite(kind, "old", MARKED).with("provenance", Map.of("retain_until", "2020-03-01"));
    }

    private static List<TrialRecord.Disclosure> disclosures(Run run) {
        return run.trials(new TrialFilter().withRestrictedText())
                .map(TrialRecord::disclosure)
                .toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"REGRESSION", "CRITICAL"})
    void anExpiredSuiteIsNotSentOrStoredAndCannotPass(SuiteKind kind) throws IOException {
        Eval eval = eval(echo, suite("s", RIGHT), expiring(kind));
        Trialgate trialgate = on("2020-03-02T00:00:00Z");
        Run run = trialgate.resume(eval, trialgate.run(eval), new RunOptions());

        assertThat(sent).containsExactly("yes");
        assertThat(allText(store)).doesNotContain(TEXT);
        assertThat(statuses(run)).containsExactly("s/right PASSED", "old/marked NOT_RUN");
        assertThat(disclosures(run)).endsWith(TrialRecord.Disclosure.EXPIRED);
        assertThat(run.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(run.notes()).anyMatch(note -> note.contains("'old' expired after 2020-03-01"));
    }

    @Test
    void theLastDayStillRunsAndNeitherResumeNorRegradeGoesOnAfterIt() throws IOException {
        Eval eval = eval(echo, expiring(SuiteKind.REGRESSION));
        Run run = on("2020-03-01T23:59:59Z").run(eval);
        assertThat(run.decision()).isEqualTo(Decision.PASS);

        Trialgate later = on("2020-03-02T00:00:00Z");
        assertThatThrownBy(() -> later.resume(eval, later.find(run.id()), new RunOptions()))
                .hasMessageContaining("passed its retain_until");
        Run again = later.regrade(later.find(run.id()), eval);
        assertThat(again.decision()).isEqualTo(Decision.INCONCLUSIVE);
        assertThat(allText(store.resolve("runs/" + again.id()))).doesNotContain(TEXT);
    }

    @Test
    void aPurgedCaseIsGradedUnderAnyNameAndNotStoredOrCachedAgain() throws IOException {
        Model model = request -> Model.Reply.of(ScriptedModels.asked(request));
        open(store).run(ScriptedModels.draft(model, suite("s", MARKED, RIGHT)).build(), new RunOptions().cache());
        open(store).purge(Purge.ofCase("marked"));

        Eval eval = ScriptedModels.draft(
                        model, suite("s", MARKED, RIGHT), suite("t", Case.of("renamed", " ZQ-marker", "other")))
                .build();
        Run run = open(store).run(eval, new RunOptions().cache());
        open(store).regrade(run, eval);

        assertThat(statuses(run)).containsExactly("s/marked PASSED", "s/right PASSED", "t/renamed FAILED");
        assertThat(disclosures(run))
                .containsExactly(
                        TrialRecord.Disclosure.PURGED, TrialRecord.Disclosure.SHOWN, TrialRecord.Disclosure.PURGED);
        assertThat(allText(store)).doesNotContainIgnoringCase(TEXT);
        assertThat(open(store).releases().audit().problems()).isEmpty();
    }

    @Test
    void aResumeRunsAPurgedCaseFromItsFile() throws IOException {
        Eval eval = eval(echo, suite("s", MARKED));
        open(store).run(eval);
        open(store).purge(Purge.ofCase("marked"));
        down.set(true);
        Run stopped = open(store).run(eval);
        down.set(false);

        assertThat(open(store)
                        .resume(eval, open(store).find(stopped.id()), new RunOptions())
                        .decision())
                .isEqualTo(Decision.PASS);
        assertThat(allText(store)).doesNotContain(TEXT);
    }

    @Test
    void aPurgeOfOneRunKeepsNothingOutOfLaterOnes() {
        Eval eval = eval(echo, suite("s", MARKED));
        open(store).purge(Purge.ofCase("marked").inRun(open(store).run(eval).id()));
        assertThat(disclosures(open(store).run(eval))).containsExactly(TrialRecord.Disclosure.SHOWN);
    }

    @Test
    void aPurgeFollowsCopiesAndSparesTheSameQuestionOnAnotherDocument() throws IOException {
        Function<String, Case.Builder> asking =
                id -> Case.builder().id(id).input(Map.of("b", "sum", "a", "up")).expected("x");
        Run first = open(store)
                .run(eval(
                        echo,
                        suite(
                                "s",
                                asking.apply("marked").context(TEXT).build(),
                                asking.apply("other").context("stays").build())));
        Case edited = Case.builder()
                .id("edited")
                .input("now " + TEXT)
                .expected("x")
                .governance(new Governance(
                        null,
                        "run " + first.id() + ", s/marked, trial 1",
                        null,
                        null,
                        null,
                        null,
                        null,
                        AcceptedFindings.NONE))
                .build();
        open(store)
                .run(eval(
                        echo,
                        suite("moved", asking.apply("marked").context(TEXT).build()),
                        suite(
                                "t",
                                asking.apply("copy").context(TEXT).expected("y").build(),
                                edited)));

        assertThat(open(store).purge(Purge.ofCase("marked")).copies())
                .containsExactly("t/copy of demo", "t/edited of demo");
        assertThat(allText(store)).doesNotContain(TEXT).contains("stays");
        assertThat(open(store).releases().audit().problems()).isEmpty();
    }

    @Test
    void aHoldoutUnderAnotherKindAndNameIsWithheldAndCounted() {
        Eval held = eval(echo, suite("s", RIGHT), suite(SuiteKind.HOLDOUT, "held", MARKED));
        open(store).run(held);
        Run run = open(store).run(eval(echo, suite("open", Case.of("renamed", TEXT, "other"), RIGHT)));

        assertThat(disclosures(run)).containsExactly(TrialRecord.Disclosure.HOLDOUT, TrialRecord.Disclosure.SHOWN);
        assertThat(run.cases().withRestrictedText().of("open")).containsExactly(RIGHT);
        assertThat(open(store).exposures()).extracting(Exposure::run).containsExactly(run.id());
        assertThat(open(store)
                        .run(held, new RunOptions().holdout())
                        .outcome()
                        .holdouts()
                        .get(0)
                        .exposures())
                .isEqualTo(2);
        assertThat(open(store).releases().audit().problems()).isEmpty();
    }

    @Test
    void aCopyBesideItsHoldoutIsWithheldFromTheFirstRunAndNoRegradeReleasesIt() {
        Eval eval = eval(echo, suite("s", MARKED), suite(SuiteKind.HOLDOUT, "held", MARKED));
        Run run = open(store).run(eval);
        assertThat(disclosures(run)).containsExactly(TrialRecord.Disclosure.HOLDOUT);
        assertThat(disclosures(open(store).regrade(run, eval, new RunOptions().holdout())))
                .containsExactly(TrialRecord.Disclosure.HOLDOUT);
    }

    @Test
    void aRegradeThatAsksForHoldoutsReleasesFormerOnesOnTheRecord() {
        open(store).run(eval(echo, suite(SuiteKind.HOLDOUT, "held", MARKED)), new RunOptions().holdout());
        Eval eval = eval(echo, suite("open", MARKED));
        Run run = open(store).run(eval);
        assertThat(disclosures(open(store).regrade(run, eval))).containsExactly(TrialRecord.Disclosure.HOLDOUT);
        open(store).regrade(run, eval, new RunOptions().holdout());

        assertThat(disclosures(open(store).run(eval))).containsExactly(TrialRecord.Disclosure.SHOWN);
        assertThat(open(store).exposures())
                .extracting(Exposure::kind)
                .containsExactlyInAnyOrder(
                        Exposure.Kind.RUN, Exposure.Kind.RUN, Exposure.Kind.REGRADE, Exposure.Kind.RECLASSIFY);
    }

    @Test
    void aCheckQuotesNoCaseThatTheStoreKnowsForAHoldouts() {
        Case flawed = Case.builder().id("a").input("q").expected(TEXT).bad(TEXT).build();
        Eval eval = eval(echo, suite("open", flawed));
        assertThat(open(store).check(eval).toValue().text()).contains(TEXT);
        open(store).run(eval(echo, suite(SuiteKind.HOLDOUT, "held", flawed)), new RunOptions().holdout());
        assertThat(open(store).check(eval).toValue().text())
                .contains("bad_passes")
                .doesNotContain(TEXT);
    }
}
