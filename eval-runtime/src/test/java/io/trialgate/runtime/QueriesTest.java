package io.trialgate.runtime;

import static io.trialgate.runtime.Evals.ECHO;
import static io.trialgate.runtime.Evals.RIGHT;
import static io.trialgate.runtime.Evals.WRONG;
import static io.trialgate.runtime.Evals.eval;
import static io.trialgate.runtime.Evals.numbered;
import static io.trialgate.runtime.Evals.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Status;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.TrialRecord;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueriesTest {
    private static final Case SECRET = Case.of("one", "PRIVATE words", "PRIVATE words");
    private static final Target SILENT = Target.of(task -> "nothing");

    @TempDir
    Path folder;

    private Trialgate trialgate;
    private Queries queries;

    @BeforeEach
    void open() {
        trialgate = Evals.open(folder.resolve("store"));
        queries = trialgate.queries();
    }

    @Test
    void listsEvalsAndTheirRunsAndNoticesAPromotion() {
        Run first = run(ECHO, suite("faq", RIGHT));
        Run second = run(ECHO, suite("faq", RIGHT));
        assertThat(queries.evals().get(0).promoted()).isEmpty();

        Promotion promotion = trialgate.releases().promote(first, Approval.by("ann"));
        EvalSummary demo = queries.evals().get(0);
        assertThat(demo.runs()).isEqualTo(2);
        assertThat(idOf(demo.newest())).isEqualTo(second.id());
        assertThat(demo.promoted().map(QueriesTest::idOf)).contains(first.id());
        assertThat(queries.runs("demo", 2, 1).items()).map(QueriesTest::idOf).containsExactly(first.id());
        assertThat(queries.runs("demo", Integer.MAX_VALUE, 1000).items()).isEmpty();
        assertThat(queries.lineage(promotion)).isEqualTo(trialgate.releases().lineage(promotion));

        trialgate.releases().revoke(first.id(), "bob", "an incident");
        assertThat(queries.evals().get(0).promoted()).isEmpty();
        List<ReleaseEvent> events = queries.releases(1, 10).items();
        assertThat(events)
                .map(ReleaseEvent::kind)
                .containsExactly(ReleaseEvent.Kind.REVOCATION, ReleaseEvent.Kind.PROMOTION_REVOKED);
        assertThat(queries.release(events.get(0).number()).map(ReleaseEvent::reason))
                .contains("an incident");
    }

    @Test
    void pagesHoldEveryMatchingTrialOnceAndInOrder() {
        Run run = run(ECHO, suite("faq", numbered(1200)), suite("other", WRONG));
        TrialQuery failures = new TrialQuery().suite("faq").status(Status::isFailure);
        List<String> listed = new ArrayList<>();
        for (int page = 1; page <= 5; page++) {
            queries.trials(run.id(), failures, page, 50)
                    .page()
                    .items()
                    .forEach(each -> listed.add(each.trial().name()));
        }
        assertThat(listed)
                .hasSize(172)
                .isEqualTo(run.trials(new TrialFilter().suite("faq").status(Status::isFailure))
                        .map(TrialRecord::name)
                        .toList());
        assertThat(queries.trials(run.id(), failures, 1, 50).count(status -> true))
                .isEqualTo(1200);
    }

    @Test
    void filtersByTagCaseAndCriticalFailure() {
        Case tagged = Case.builder()
                .id("t")
                .input("a")
                .expected("b")
                .tags("money")
                .critical()
                .build();
        Run run = run(ECHO, suite("faq", RIGHT, WRONG, tagged));
        assertThat(names(run, new TrialQuery().tag("money"))).containsExactly("faq/t");
        assertThat(names(run, new TrialQuery().critical())).containsExactly("faq/t");
        assertThat(names(run, new TrialQuery().caseId("wrong"))).containsExactly("faq/wrong");
    }

    @Test
    void marksEveryRegressionAlsoOfACaseThatMoved() {
        Run before = run(ECHO, suite("old", numbered(140)));
        Run after = trialgate.run(eval(SILENT, suite("faq", numbered(140))), new RunOptions().baseline(before));

        TrialMatches regressed = queries.trials(after.id(), new TrialQuery().regressed(), 3, 50);
        assertThat(regressed.page().total()).isEqualTo(120);
        assertThat(regressed.unmarkedRegressions()).isZero();
        assertThat(regressed.page().items()).hasSize(20).allMatch(ListedTrial::regressed);
        CaseDetail detail = queries.caseOf(after.id(), "faq", "c139").orElseThrow();
        assertThat(detail.regressed()).isTrue();
        assertThat(detail.baseline()).map(trial -> trial.output().text()).containsExactly("n139");
        assertThat(queries.caseOf(after.id(), "faq", "c7").orElseThrow().regressed())
                .isFalse();
    }

    @Test
    void countsTheRegressionsThatABaselineFileLeavesUnmarked() throws IOException {
        Path file = folder.resolve("baseline.jsonl");
        try (Writer out = Files.newBufferedWriter(file)) {
            run(ECHO, suite("faq", numbered(140))).export(out);
        }
        Run after = trialgate.run(eval(SILENT, suite("faq", numbered(140))), new RunOptions().baseline(file));
        TrialMatches all = queries.trials(after.id(), new TrialQuery(), 1, 1);
        assertThat(List.of(all.regressed(), all.unmarkedRegressions())).containsExactly(50L, 70L);
    }

    @Test
    void aLongSearchGoesOnInSteps() {
        Run run = run(ECHO, suite("faq", numbered(5500)));
        TrialQuery search = new TrialQuery().search("N5499");
        assertThat(queries.trials(run.id(), search, 1, 10).unsearched()).isPositive();
        assertThat(names(run, search)).containsExactly("faq/c5499");
        assertThat(queries.trials(run.id(), search, 1, 10).unsearched()).isZero();
        assertThat(names(run, new TrialQuery().search("c5498"))).containsExactly("faq/c5498");
    }

    @Test
    void aHoldoutIsWithheldFromSearchAndFromEarlierRunsBesideIt() {
        run(ECHO, suite("faq", SECRET));
        Run held = trialgate.run(eval(ECHO, suite(SuiteKind.HOLDOUT, "unseen", SECRET)), new RunOptions().holdout());
        assertThat(names(held, new TrialQuery().search("private"))).isEmpty();
        assertThat(names(held, new TrialQuery().search("one"))).containsExactly("unseen/one");
        assertThat(queries.caseHistory("demo", "faq", "one", 2, 1)
                        .items()
                        .get(0)
                        .trials())
                .singleElement()
                .satisfies(trial ->
                        assertThat(trial.toString()).contains("HOLDOUT").doesNotContain("PRIVATE"));
    }

    @Test
    void purgedTextIsNeitherServedNorFoundFromMemory() {
        Run run = run(ECHO, suite("faq", SECRET, RIGHT));
        TrialQuery search = new TrialQuery().search("private");
        assertThat(names(run, search)).containsExactly("faq/one");

        Evals.open(folder.resolve("store"))
                .purge(Purge.ofCase("one").inRun(run.id()).by("ann").because("asked"));
        assertThat(names(run, search)).isEmpty();
        assertThat(queries.caseOf(run.id(), "faq", "one").toString())
                .contains("PURGED")
                .doesNotContain("PRIVATE");
    }

    @Test
    void noticesAResume() {
        AtomicBoolean cancelled = new AtomicBoolean();
        AtomicBoolean resumed = new AtomicBoolean();
        Eval eval = eval(
                Target.of(task -> {
                    cancelled.set(true);
                    // Slow enough that the run sees the cancellation before its last trial.
                    Thread.sleep(resumed.get() ? 0 : 50);
                    return task.text();
                }),
                suite("faq", numbered(300)));
        Run run = trialgate.run(eval, new RunOptions().concurrency(1).cancelWhen(cancelled::get));
        String version = queries.version(run.id());
        TrialQuery open = new TrialQuery().status(Status::isUnresolved);
        assertThat(names(run, open)).isNotEmpty();
        assertThat(queries.run(run.id()).flatMap(Run::stopped)).isPresent();
        assertThat(queries.version(run.id())).isEqualTo(version);

        resumed.set(true);
        trialgate.resume(eval, run, new RunOptions());
        assertThat(queries.version(run.id())).isNotEqualTo(version);
        assertThat(names(run, open)).isEmpty();
        assertThat(queries.run(run.id()).flatMap(Run::stopped)).isEmpty();
    }

    @Test
    void noticesLabelsOnceTheRunIsDecidedAgain() {
        Run run = run(ECHO, Reviewing.waiting("kind", "curt"));
        TrialQuery failures = new TrialQuery().status(Status::isFailure);
        assertThat(names(run, failures)).isEmpty();

        Reviewing.label(trialgate.reviews(run), new ReviewOptions("ann"), "curt");
        assertThat(queries.run(run.id()).map(Run::hasNewerReviews)).contains(true);
        trialgate.gate(run);
        assertThat(names(run, failures)).containsExactly("s/curt");
    }

    @Test
    void setsSharedCasesSideBySideWithDisagreementsFirst() {
        Run one = run(ECHO, suite("faq", WRONG, RIGHT, SECRET));
        Run other = run(SILENT, suite("faq", RIGHT, WRONG));
        CasesSideBySide cases = queries.sideBySide(List.of(one.id(), other.id()), 1, 10);
        assertThat(cases.disagreements()).isOne();
        assertThat(cases.page().items()).map(each -> each.label().id()).containsExactly("right", "wrong");
        assertThat(cases.page().items())
                .containsExactlyInAnyOrderElementsOf(
                        trialgate.compare(List.of(one, other)).cases().toList());
    }

    @Test
    void damageToOneRunHidesNoOther() throws IOException {
        Run unreadable = run(ECHO, suite("faq", RIGHT));
        Run baseline = run(ECHO, suite("faq", RIGHT));
        Run run = trialgate.run(eval(SILENT, suite("faq", RIGHT)), new RunOptions().baseline(baseline));
        Path runs = folder.resolve("store/runs");
        Files.writeString(runs.resolve(unreadable.id()).resolve("run.json"), "{");
        Files.delete(Evals.files(runs.resolve(baseline.id()), ".trials.jsonl").get(0));

        assertThat(queries.unreadableRuns(1, 10).items()).map(QueriesTest::idOf).containsExactly(unreadable.id());
        assertThat(queries.caseHistory("demo", "faq", "right", 1, 10).items())
                .map(each -> each.run() instanceof History.Damaged)
                .containsExactly(false, true);
        assertThat(queries.caseOf(run.id(), "faq", "right").orElseThrow().baseline())
                .isEmpty();
        assertThatThrownBy(() -> names(baseline, new TrialQuery())).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anUnknownRunIsAbsentAndABadPageIsRefused() {
        assertThat(List.of("", "..", "a/b", "No Such", "20270101-000000-000000"))
                .allMatch(id -> queries.run(id).isEmpty());
        assertThatThrownBy(() -> queries.runs("demo", 0, 10)).hasMessage("pages are numbered from 1");
    }

    private Run run(Target target, Suite... suites) {
        return trialgate.run(eval(target, suites));
    }

    private List<String> names(Run run, TrialQuery query) {
        return queries.trials(run.id(), query, 1, 100).page().items().stream()
                .map(each -> each.trial().name())
                .toList();
    }

    private static String idOf(History.Entry entry) {
        return entry instanceof History.Listed listed ? listed.run().id() : ((History.Damaged) entry).id();
    }
}
