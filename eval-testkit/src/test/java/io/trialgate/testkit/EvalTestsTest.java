package io.trialgate.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Effect;
import io.trialgate.domain.Governance;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Permissions;
import io.trialgate.domain.SuiteKind;
import io.trialgate.domain.gate.Rule;
import io.trialgate.domain.health.AcceptedFindings;
import io.trialgate.grader.deterministic.Graders;
import io.trialgate.ports.Failure;
import io.trialgate.ports.Target;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.RunOptions;
import io.trialgate.runtime.Suite;
import io.trialgate.runtime.Tool;
import io.trialgate.runtime.Trialgate;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EvalTestsTest {
    private static final Case RIGHT = Case.of("right", "yes", "yes");
    private static final Case WRONG = Case.of("wrong", "no", "yes");
    private static final Case OUTAGE = Case.of("outage", "outage", "yes");

    private static Eval.Builder echo(Suite... suites) {
        Eval.Builder eval = Eval.builder("echo").target(Target.of(task -> switch (task.text()) {
            case "outage" -> throw Failure.environment("the index is down");
            case "fatal" -> throw Failure.fatal("the key was refused");
            default -> task.text();
        }));
        Stream.of(suites).forEach(suite -> eval.suite(suite.grader(Graders.equalTo())));
        return eval;
    }

    private static Suite faq(Case... cases) {
        return Suite.regression("faq").cases(cases);
    }

    private static Platform run(Eval.Builder eval) {
        return Platform.run(() -> EvalTests.of(eval.build()));
    }

    @Test
    void eachTestHasAWholeNameAndASourceThatMakesSurefireUseIt() {
        List<DynamicNode> nodes = EvalTests.of(echo(faq(RIGHT)).build()).toList();
        DynamicNode right =
                ((DynamicContainer) nodes.get(1)).getChildren().findFirst().orElseThrow();

        assertThat(List.of(nodes.get(0), right))
                .map(DynamicNode::getDisplayName)
                .containsExactly("gate: pass [echo]", "faq/right [echo]");
        assertThat(right.getTestSourceUri()).map(URI::getScheme).contains("trialgate");
    }

    @Test
    void anEarlyPassIsGreenAndItsOtherCasesAreOneSkippedTest() {
        Case[] cases = IntStream.range(0, 300)
                .mapToObj(i -> Case.of("c" + i, "q" + i, "q" + i))
                .toArray(Case[]::new);
        Eval eval = echo(faq(cases)).rule(Rule.passRate().atLeast(0.5)).build();
        Platform platform =
                Platform.run(() -> EvalTests.of(eval, new RunOptions().quick(1).onCallingThread()));
        assertThat(platform.red()).isEmpty();
        assertThat(platform.green()).contains("gate: pass (quick)");
        assertThat(platform.aborted().values())
                .singleElement()
                .asString()
                .contains(301 - platform.green().size() + " trials left out by the quick run");
    }

    @Test
    void eachRunLeavesItsOwnReportsAndAFailedGateNamesThem(@TempDir Path folder) {
        System.setProperty("trialgate.reports", folder.toString());
        try {
            run(echo(faq(RIGHT)));
            Platform failed = run(echo(faq(WRONG)));

            assertThat(failed.red().get("gate: fail"))
                    .contains("report: " + folder.resolve("echo-2.html").toUri());
            assertThat(folder.toFile().list())
                    .containsExactlyInAnyOrder("echo.html", "echo.md", "echo-2.html", "echo-2.md");
            assertThat(folder.resolve("echo-2.md")).content().contains("FAIL");
        } finally {
            System.clearProperty("trialgate.reports");
        }
    }

    @Test
    void whatTheGateToleratesIsNeitherRedNorGreen() {
        Platform ran = run(echo(faq(RIGHT, WRONG, OUTAGE)).rule(Rule.passRate().atLeast(0.3)));
        assertThat(ran.red()).isEmpty();
        assertThat(ran.green()).containsExactly("gate: pass", "right");
        assertThat(ran.aborted().get("wrong")).contains("the gate tolerates this", "\"yes\"", "\"no\"");
        assertThat(ran.aborted().get("outage")).contains("the index is down");
    }

    @Test
    void onlyTheCasesBehindTheDecisionAreRed() {
        Platform ran =
                run(echo(faq(RIGHT, WRONG).trials(3), Suite.capability("next").cases(Case.of("hard", "a", "b"))));
        assertThat(ran.red()).containsOnlyKeys("release()", "gate: fail", "wrong");
        assertThat(ran.red().get("wrong")).contains("AssertionFailedError", "3 of 3 trials", "must pass in full");
        assertThat(ran.aborted()).containsOnlyKeys("hard");
        assertThat(ran.green()).containsExactly("right");
    }

    @Test
    void anUnresolvedCaseIsAnErrorAndNoFailure() {
        Platform ran = run(echo(faq(RIGHT, OUTAGE)));
        assertThat(ran.red()).containsOnlyKeys("release()", "gate: inconclusive", "outage");
        assertThat(ran.red().get("outage")).doesNotContain("Assertion");
    }

    static Stream<Eval> notPassing() {
        return Stream.of(
                        echo(faq(RIGHT, WRONG)),
                        echo(faq(RIGHT)).rule(Rule.passRate().maxDrop(0.1)),
                        echo(Suite.capability("faq").cases(RIGHT)),
                        echo(faq(RIGHT, Case.of("fatal", "yes")))
                                .rule(Rule.passRate().atLeast(0)))
                .map(Eval.Builder::build);
    }

    @ParameterizedTest
    @MethodSource("notPassing")
    void nothingButAFinishedPassIsGreenWhateverIsSelected(Eval eval) {
        Supplier<Stream<DynamicNode>> tests = () -> EvalTests.of(eval, new RunOptions().concurrency(1));
        String firstCase = "[dynamic-container:#2]/[dynamic-test:#1]";
        assertThat(List.of(
                        Platform.run(tests),
                        Platform.runInParallel(tests),
                        Platform.runOnly(firstCase, tests),
                        Platform.runOnly(firstCase, () -> tests.get().toList().stream()),
                        Platform.runOnly("[dynamic-test:#99]", tests),
                        Platform.run(() -> tests.get().skip(1)),
                        Platform.run(() -> tests.get().limit(0))))
                .allSatisfy(ran ->
                        assertThat(ran.red().values()).anyMatch(message -> message.contains("echo did not pass")));
    }

    @Test
    void aRefusedEvalIsRed() {
        assertThat(run(echo(faq(RIGHT, RIGHT))).red().get("release()")).contains("InvalidInputException");
    }

    @Test
    void aSuiteThatWasLeftOutIsShown() {
        Platform ran =
                run(echo(faq(RIGHT), Suite.of(SuiteKind.HOLDOUT, "unseen").cases(WRONG)));
        assertThat(ran.green()).containsExactly("gate: pass (partial)", "right");
        assertThat(ran.aborted()).containsOnlyKeys("unseen (left out)");
    }

    @Test
    void withheldTextStaysWithheld() {
        Governance restricted = new Governance(null, null, null, "restricted", null, null, null, AcceptedFindings.NONE);
        Eval eval = echo(
                        faq(Case.builder()
                                .id("a")
                                .input("hidden in")
                                .expected("hidden key")
                                .governance(restricted)
                                .build()),
                        Suite.regression("bare")
                                .cases(Case.of("b", "hidden in", "hidden key"))
                                .with("keep", "grades"),
                        Suite.of(SuiteKind.HOLDOUT, "unseen").cases(Case.of("c", "hidden in", "hidden key")))
                .suite(Suite.regression("leaks")
                        .cases(Case.of("d", "hidden@example.com", "x"))
                        .grader(Graders.noSecrets()))
                .build();
        Map<String, String> red = Platform.run(() -> EvalTests.of(eval, new RunOptions().holdout()))
                .red();
        assertThat(red).containsOnlyKeys("release()", "gate: fail", "a", "b", "c", "d");
        assertThat(red.toString()).doesNotContain("hidden");
    }

    @Test
    void aTerseGradersFailureStillSaysWhatWasExpectedAndFound() {
        Platform ran = run(echo().suite(faq(WRONG).grader("terse", "1", trial -> Grade.fail("bad"))));
        assertThat(ran.red().get("wrong")).contains("terse: bad", "expected: \"yes\"", "found: \"no\"");
    }

    @Test
    void anObjectIsShownAsJsonAndAViolationQuotesNoOutput() {
        Suite suite = Suite.regression("s")
                .cases(Case.of("object", "q", Map.of("due", 1)))
                .grader("terse", "1", trial -> Grade.fail("bad"));
        assertThat(run(echo().suite(suite)).red().get("object")).contains("expected: {\"due\":1}");

        Eval.Builder agent = Eval.builder("agent")
                .target(Target.agent(
                        (task, attempt) -> attempt.call("refund", Map.of()).value()))
                .tool(Tool.write("refund", "Pays back.").with("result", "ok"))
                .suite(suite.permissions(Permissions.UNLIMITED.forbid(Effect.WRITE)));
        assertThat(run(agent).red().get("object")).contains("refund").doesNotContain("expected:", "found:");
    }

    @Test
    void aLargeSuiteListsSomeCasesAndAllThatTheGateNames() {
        List<Case> cases = new ArrayList<>();
        IntStream.range(0, 2500).forEach(i -> cases.add(Case.of("c" + i, i % 2 == 0 ? "yes" : "no", "yes")));
        cases.add(
                Case.builder().id("last").input("no").expected("yes").critical().build());
        Platform ran = run(
                echo(Suite.regression("faq").cases(cases)).rule(Rule.passRate().atLeast(0.4)));
        assertThat(ran.green()).hasSize(1000);
        assertThat(ran.aborted()).hasSize(1001).containsKey("faq: 500 more cases, of which 250 passed");
        assertThat(ran.red()).containsOnlyKeys("release()", "gate: fail", "last");
    }

    @Test
    void theCallersStoreKeepsTheRunAtTheTimeOfItsClock() {
        TestClock clock = TestClock.at(Instant.EPOCH);
        Clock view = clock.withZone(ZoneOffset.ofHours(2));
        clock.advance(Duration.ofDays(1));
        try (Trialgate trialgate = Trialgate.builder().clock(view).build()) {
            assertThat(Platform.run(() ->
                                    EvalTests.of(trialgate, echo(faq(RIGHT)).build()))
                            .green())
                    .hasSize(2);
            assertThat(trialgate.find("latest").started()).isEqualTo("1970-01-02T00:00:00Z");
        }
    }

    @Test
    void aConversationIsNamedByItsOpeningAndShownWhenItFails() {
        Case talk =
                Case.builder().turn("Good day").turn("Farewell").expected("Bye").build();

        Platform ran = run(echo(faq(talk)));

        assertThat(ran.red().get(talk.id() + " \"Good day\""))
                .contains(
                        "user: \"Good day\"\n  assistant: \"Good day\"\n  user: \"Farewell\"\n  assistant: \"Farewell\"",
                        "Bye");
    }

    @Test
    void aRestrictedConversationIsNeitherNamedNorShown() {
        Case talk = Case.builder()
                .turn("hush one")
                .turn("hush two")
                .expected("hush")
                .build();

        Platform ran = run(echo(faq(talk).with("provenance", Map.of("sensitivity", "restricted"))));

        assertThat(ran.red()).containsKey(talk.id());
        assertThat(ran.red().toString()).doesNotContain("hush");
    }
}
