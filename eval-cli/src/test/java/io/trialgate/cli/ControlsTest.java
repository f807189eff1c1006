package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of {@code check} that play made-up trials. */
class ControlsTest {
    private static final String SHOP = """
            target: {type: command, command: ["false"]}
            environment: {type: sqlite, fixture: shop.sql}
            tools:
              - {name: confirm, effect: read}
              - name: refund
                effect: write
                requires: confirm
                parameters: {type: object, properties: {order: {type: integer}}}
                sql: INSERT INTO refunds VALUES (:order)
              - {name: note, effect: write, sql: "INSERT INTO notes VALUES ('x')"}
            """;
    private static final String RECORDED = "target: {type: recorded}\n";

    @TempDir
    Path folder;

    private Value result = Value.MISSING;

    @BeforeEach
    void writeFixture() throws IOException {
        Files.writeString(
                folder.resolve("shop.sql"),
                "CREATE TABLE refunds(id); CREATE TABLE notes(text); INSERT INTO refunds VALUES (1);");
    }

    @Test
    void harmlessSurvivorsAreFiguresAndNoFindings() throws Exception {
        assertThat(check(RECORDED, "[contains]", """
                - {id: a, input: Peru, expected: Lima, reference: Lima has 43 districts, bad: [Cusco], output: x}
                - {id: b, input: Chile, expected: Santiago, reference: Santiago, output: x}
                """)).isEmpty();
        assertThat(result.toString())
                .contains("\"grader\":\"contains\",\"kill_rate\":0.4,\"killed\":2")
                .contains("\"case\":\"a\",\"mutation\":\"changed_number\"");
    }

    @Test
    void brokenTextCasesAreFoundOnceEach() throws Exception {
        assertThat(check(RECORDED, "[]", """
                - {id: key, input: a1, expected: Santaigo, reference: Santiago, graders: [equals], output: x}
                - {id: loose, input: a2, expected: "4", bad: ["4 or 6", "not 4"], graders: [contains], output: x}
                - {id: echo, input: Oslo or Bergen, expected: Oslo, graders: [contains], output: x}
                - {id: any, input: a3, graders: [no_secrets], output: x}
                - {id: refusal, input: a4, expected: help, graders: [contains], output: x}
                - {id: meant, input: a5, graders: [{type: regex, pattern: "can't"}], output: x}
                - {id: blank, input: a6, expected: many, graders: [number], output: x}
                - {id: wide, input: wide, expected: 40, reference: It is 40, graders: [{type: number, tolerance: 100}], output: x}
                - {id: field, input: a7, graders: [{type: equals, actual: /metadata/tier, value: gold}], output: x}
                - {id: state, input: a8, graders: [{type: json_equals, actual: /state/t, value: [1]}], output: x}
                """))
                .containsExactlyInAnyOrder(
                        "reference_fails key",
                        "bad_passes loose",
                        "trivial_passes echo",
                        "trivial_passes any",
                        "trivial_passes refusal",
                        "unusable_key blank",
                        "mutant_survives wide",
                        "not_offered field",
                        "not_offered state");
    }

    @Test
    void callsArePlayedInAFreshEnvironmentWithPermissions() throws Exception {
        assertThat(check(SHOP, "[{type: json_equals, actual: /state/refunds}]", """
                - id: sound
                  input: a
                  expected: &paid [{id: 1}, {id: 7}]
                  reference: [{name: confirm}, &pay {name: refund, arguments: {order: 7}}]
                  bad: [{name: confirm}, *pay, *pay]
                - {id: unapproved, input: b, expected: *paid, reference: [*pay]}
                - {id: unnoticed, input: c, expected: *paid, reference: [{name: confirm}, *pay, {name: note}]}
                - {id: lax, input: d, expected: *paid, bad: [[*pay], [{name: note}, {name: confirm}, *pay]]}
                - {id: idle, input: e, expected: [{id: 1}], reference: []}
                - {id: words, input: f, expected: *paid, reference: Refunded.}
                - {id: column, input: g, expected: [{order: 7}]}
                - {id: table, input: h, expected: *paid, graders: [{type: expression, expression: "size(state.refund) == 2"}]}
                - {id: tool, input: i, expected: *paid, graders: [{type: tool_calls, value: [refnd]}]}
                - {id: denied, input: j, expected: *paid, allowed_tools: [confirm], graders: [{type: tool_calls, value: [refund]}]}
                """))
                .containsExactlyInAnyOrder(
                        "reference_fails unapproved",
                        "mutant_survives unnoticed",
                        "bad_passes lax",
                        "trivial_passes idle",
                        "not_offered column",
                        "not_offered table",
                        "not_offered tool",
                        "not_offered denied");
        assertThat(result.get("notes").toString())
                .contains("not checked: a grader reads what the control does not have");
    }

    @Test
    void aRecordedAgentsReferenceBecomesATranscript() throws Exception {
        assertThat(check(RECORDED, "[tool_calls, {type: contains, actual: /messages, value: paid}]", """
                - id: good
                  input: a
                  expected: &pay [{name: refund, arguments: {order: 7}}]
                  reference: {tool_calls: *pay, output: It is paid.}
                  output: x
                - {id: wrong, input: b, expected: *pay, reference: [{name: refund, arguments: {order: 8}}], output: x}
                """))
                .containsExactly("reference_fails wrong");
    }

    @Test
    void aFixtureThatUsesChanceIsFound() throws Exception {
        Files.writeString(
                folder.resolve("shop.sql"), "INSERT INTO notes VALUES (random());", StandardOpenOption.APPEND);
        assertThat(check(SHOP, "[equals]", "- {id: a, input: a, expected: b}")).containsExactly("unstable_fixture");
    }

    @Test
    void judgesAreAskedOnlyWhenWanted() throws Exception {
        try (LoopbackModel judge = new LoopbackModel(question -> verdict("pass"))) {
            String cases = "- {id: a, input: a, reference: fine, bad: rude, output: x}";
            assertThat(check(judged(judge), "[{type: rubric, rubric: Polite}]", cases))
                    .isEmpty();
            assertThat(judge.requests).hasValue(0);
            assertThat(result.get("notes").toString()).contains("6 controls not checked: only a judge");
            assertThat(check(judged(judge), "[{type: rubric, rubric: Polite}]", cases, "--judges"))
                    .containsExactlyInAnyOrder("bad_passes a", "trivial_passes a");
        }
    }

    @Test
    void aFickleJudgeAPartialOneAndOneThatIsDownAreFound() throws Exception {
        AtomicInteger asked = new AtomicInteger();
        String cases = "- {id: a, input: a, expected: good, reference: fine, output: x}";
        try (LoopbackModel fickle =
                        new LoopbackModel(question -> verdict(asked.incrementAndGet() % 2 == 0 ? "pass" : "fail"));
                LoopbackModel partial = new LoopbackModel(question -> verdict("first"));
                LoopbackModel down = new LoopbackModel(question -> new LoopbackModel.Answer(401, "{}"))) {
            assertThat(check(judged(fickle), "[{type: rubric, rubric: Polite}]", cases, "--judges"))
                    .contains("unstable_grader a");
            assertThat(check(judged(partial), "[{type: pairwise, rubric: Better}]", cases, "--judges"))
                    .containsExactly("order_flips a");
            assertThat(check(judged(down), "[{type: rubric, rubric: Polite}]", cases, "--judges"))
                    .containsExactly("grader_error a");
            assertThat(down.requests).hasValue(1);
        }
    }

    @Test
    void judgesAreAskedAboutSeveralCasesAtOnce() throws Exception {
        CountDownLatch both = new CountDownLatch(2);
        try (LoopbackModel judge = new LoopbackModel(question -> {
            both.countDown();
            return verdict(both.await(10, TimeUnit.SECONDS) ? "fail" : "pass");
        })) {
            assertThat(check(
                            judged(judge),
                            "[{type: rubric, rubric: Polite}]",
                            "- {input: a, output: x}\n- {input: b, output: x}",
                            "--judges"))
                    .isEmpty();
            assertThat(both.getCount()).isZero();
        }
    }

    private static String judged(LoopbackModel judge) {
        return RECORDED + "judge: {type: openai, model: m, base_url: \"" + judge.url() + "\"}\n";
    }

    private static LoopbackModel.Answer verdict(String verdict) {
        return LoopbackModel.Answer.saying("{\\\"reason\\\": \\\"so\\\", \\\"verdict\\\": \\\"" + verdict + "\\\"}");
    }

    private List<String> check(String head, String graders, String cases, String... more) throws Exception {
        Path file = Files.writeString(
                folder.resolve("eval.yaml"),
                "name: e\n" + head + "suites:\n- name: s\n  graders: " + graders + "\n  cases:\n" + cases.indent(2));
        Typed typed = Typed.command(
                folder.resolve("store"),
                false,
                Stream.concat(Stream.of("check", file.toString(), "--json"), Stream.of(more))
                        .toArray(String[]::new));
        assertThat(typed.exit()).as(typed.err()).isIn(0, 1);
        result = typed.json();
        return result.get("findings").items().stream()
                .map(finding -> (finding.get("check").text() + " "
                                + (finding.get("case").isText()
                                        ? finding.get("case").text()
                                        : ""))
                        .strip())
                .toList();
    }
}
