package io.trialgate.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Grade;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.domain.health.Check;
import io.trialgate.domain.health.CheckReport;
import io.trialgate.domain.health.Finding;
import io.trialgate.ports.Target;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckTest {
    private static final String KEY = "sk-proj-" + "Zx9Yw8Vu".repeat(5);

    private final Trialgate trialgate = Trialgate.builder().build();

    private static Suite suite(SuiteKind kind, String name, Case... cases) {
        return Suite.of(kind, name)
                .cases(cases)
                .grader(
                        "same",
                        "1",
                        trial -> trial.actual().equals(trial.expected()) ? Grade.pass() : Grade.fail("another"));
    }

    private static Suite suite(Case... cases) {
        return suite(SuiteKind.REGRESSION, "s", cases);
    }

    private static Eval eval(String build, Function<String, String> answer, Suite... suites) {
        Eval.Builder eval =
                Eval.builder("e").target(Target.of(task -> answer.apply(task.text())), Identity.of("build", build));
        Stream.of(suites).forEach(eval::suite);
        return eval.build();
    }

    private CheckResult check(CheckOptions options, Suite... suites) {
        return trialgate.check(
                eval(
                        "0",
                        input -> {
                            throw new AssertionError("the target was called");
                        },
                        suites),
                options);
    }

    private static List<String> found(CheckResult result, Check check) {
        return result.findings().stream()
                .filter(each -> each.check() == check)
                .map(each -> each.subject() + ": " + each.detail())
                .toList();
    }

    @Test
    void namesTheLaterOfTwoCasesWithOneInput() {
        CheckResult result = check(
                new CheckOptions(),
                suite(Case.of("a", "one  two", "x"), Case.of("b", " one two\n", "x"), Case.of("c", "three", "x")),
                suite(SuiteKind.SENTINEL, "t", Case.of("a", "one two", "y")));

        assertThat(found(result, Check.DUPLICATE_CASE))
                .containsExactly("s/b: the same input as s/a", "t/a: the same input as s/a, with another answer key");
    }

    @Test
    void findsCredentialsWithoutRepeatingThem() {
        CheckResult result = check(
                new CheckOptions(),
                suite(
                        Case.of("mail", "Write to nobody@example.com", "x"),
                        Case.builder()
                                .id("old")
                                .input("q")
                                .context(List.of(KEY))
                                .governance(Governance.retired("done"))
                                .build(),
                        Case.builder()
                                .id(KEY)
                                .input("r")
                                .expected("x")
                                .tags(KEY)
                                .build()));

        assertThat(found(result, Check.SECRET_IN_CASE))
                .containsExactly(
                        "s/[secret]: an API key in its id, an API key in its tags", "s/old: an API key in its context");
        assertThat(result.toValue().toString()).doesNotContain(KEY);
    }

    @Test
    void listsAcceptedFindingsWithoutFailing() {
        Case.Builder late = Case.builder()
                .id("a")
                .input("q")
                .expected("x")
                .governance(new Governance(
                        null, null, null, null, null, LocalDate.of(2020, 1, 1), null, AcceptedFindings.NONE));
        Suite expired = suite(late.build()).with("provenance", Map.of("retain_until", "2020-01-01"));
        assertThatThrownBy(check(new CheckOptions(), expired)::throwIfBroken)
                .hasMessageContaining("review_overdue s/a")
                .hasMessageContaining("retention_expired s");

        CheckResult result = check(
                new CheckOptions(),
                expired.cases(late.accept(Check.REVIEW_OVERDUE, "frozen").build())
                        .accept(Check.RETENTION_EXPIRED, "on hold"));

        assertThat(result.health().isSound()).isTrue();
        assertThat(result.findings()).extracting(Finding::accepted).containsExactly("on hold", "frozen");
        assertThatThrownBy(() -> late.accept(Check.REVIEW_OVERDUE, " ")).hasMessageContaining("has no reason");
        assertThatThrownBy(() ->
                        check(new CheckOptions(), expired.with("accepted_findings", Map.of("review_overdu", "x"))))
                .hasMessageContaining("did you mean 'review_overdue'");
    }

    @Test
    void showsNoTextOfAHoldout() {
        Case held = Case.builder()
                .id("h")
                .input("HIDDEN " + KEY)
                .expected("HIDDEN")
                .reference("HIDDEN too")
                .governance(new Governance(null, "HIDDEN", "HIDDEN", null, null, null, null, AcceptedFindings.NONE))
                .accept(Check.SECRET_IN_CASE, "HIDDEN")
                .build();

        CheckResult result = check(new CheckOptions(), suite(SuiteKind.HOLDOUT, "held", held));

        assertThat(found(result, Check.SECRET_IN_CASE)).hasSize(1);
        assertThat(result.toValue().toString()).doesNotContain("HIDDEN");
    }

    @Test
    void learnsOnlyFromLikeRunsAndUnchangedCases() {
        Suite suite = suite(
                Case.of("never", "never", "x"),
                Case.of("mended", "mended", "x"),
                Case.of("flaky", "flaky", "x"),
                Case.of("edited", "edited", "x"));
        CheckOptions runs = new CheckOptions()
                .run(trialgate.run(eval("1", input -> "no", suite)))
                .run(trialgate.run(eval("2", input -> input.equals("mended") ? "x" : "no", suite)))
                .run(trialgate.run(
                        eval("2", input -> input.equals("mended") || input.equals("flaky") ? "x" : "no", suite)));

        CheckResult result = check(
                runs,
                suite(
                        Case.of("never", "never", "x"),
                        Case.of("mended", "mended", "x"),
                        Case.of("flaky", "flaky", "x"),
                        Case.of("edited", "edited", "y")));
        CheckResult otherGraders = check(runs, suite.grader("more", "1", trial -> Grade.pass()));

        assertThat(found(result, Check.ALWAYS_FAILS)).containsExactly("s/never: it failed all 3 resolved trials");
        assertThat(found(result, Check.UNSTABLE_CASE)).containsExactly("s/flaky: it passed 1 of 3 resolved trials");
        assertThat(found(otherGraders, Check.ALWAYS_FAILS)).isEmpty();
        assertThat(otherGraders.health().notes()).anyMatch(note -> note.startsWith("none of the runs took suite 's'"));
    }

    @Test
    void unresolvedTrialsNeitherFailNorSaturate() {
        Suite suite = suite(SuiteKind.CAPABILITY, "s", Case.of("a", "q", "x")).trials(3);
        Suite broken = suite.grader("down", "1", trial -> Grade.error("down"));

        assertThat(found(
                        check(new CheckOptions().run(trialgate.run(eval("1", input -> "x", suite))), suite),
                        Check.SATURATED_SUITE))
                .containsExactly("s: the newest build passes 100.0% of 1 case");
        assertThat(check(new CheckOptions().run(trialgate.run(eval("1", input -> "x", broken))), broken)
                        .findings())
                .extracting(Finding::check)
                .doesNotContain(Check.SATURATED_SUITE, Check.ALWAYS_FAILS);
    }

    @Test
    void aReportSeesTheCheckOfItsOwnCasesOnly() throws IOException {
        Suite suite = suite(Case.of("a", "q", "x"), Case.of("b", "q", "x"));
        CheckReport health = check(new CheckOptions(), suite).health();
        List<Optional<CheckReport>> seen = new ArrayList<>();

        for (Suite run : List.of(suite, suite(Case.of("a", "q", "x")))) {
            trialgate
                    .reports()
                    .write(
                            trialgate.run(eval("1", input -> "x", run)),
                            (view, out) -> seen.add(view.health()),
                            Writer.nullWriter());
        }

        assertThat(seen.get(0).orElseThrow().findings())
                .isEqualTo(health.findings())
                .isNotEmpty();
        assertThat(seen.get(0).orElseThrow().figures()).isEqualTo(health.figures());
        assertThat(seen.get(1)).isEmpty();
    }
}
