package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.ports.Model;
import io.trialgate.ports.Target;
import io.trialgate.runtime.CheckOptions;
import io.trialgate.runtime.Eval;
import io.trialgate.runtime.Identity;
import io.trialgate.runtime.Trialgate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code check} finds in conversations, and what it must not claim of them. */
class ConversationCheckTest {
    private static final String TOOLS = """
            environment: {type: sqlite, fixture: shop.sql}
            tools:
              - {name: refund, effect: write, parameters: {type: object}, sql: INSERT INTO refunds VALUES (7)}
              - {name: look, effect: read, result: found}
              - {name: hand_over, effect: read, result: ok, ends_conversation: true}
            """;

    @TempDir
    Path folder;

    private final AtomicInteger userCalls = new AtomicInteger();

    @Test
    void soundConversationsHaveNoFindings() throws IOException {
        assertThat(check("""
                - id: scripted
                  turns: [{input: Capital of Peru, expected: Lima, graders: [contains]}, And of Chile]
                  expected: Santiago
                  reference: It is Santiago.
                  bad: [Lima]
                  graders: [contains]
                - id: any-ending
                  turns: [{input: Capital of Mali, expected: Bamako, graders: [contains]}, Thanks]
                  reference: You are welcome.
                - id: replies
                  turns: [My order, Anything else]
                  reference: No more.
                  graders: [{type: contains, actual: /replies, value: B-22}]
                - id: ending
                  input: Two and two
                  reference: {tool_calls: [], output: "4"}
                  graders: [{type: equals, value: "4"}, {type: equals, actual: /ending, value: script}]
                - id: simulated
                  user_instructions: Ask for the way.
                  reference: Go left.
                  graders: [{type: equals, actual: /ending, value: user}]
                - id: handed-over
                  user_instructions: Ask for a person.
                  reference: [{name: hand_over}]
                  graders: [{type: equals, actual: /ending, value: tool}]
                - id: paid-early
                  turns:
                    - {input: Refund it, graders: [{type: tool_calls, value: [refund]}]}
                    - {input: Is it done, graders: [{type: tool_calls, value: [look]}]}
                  reference: [{name: refund}, {name: look}]
                  bad: [{name: look}]
                """)).isEmpty();
        assertThat(userCalls).hasValue(0);
    }

    @Test
    void eachTurnsGradersAreTestedByThemselves() throws IOException {
        assertThat(check("""
                - {id: echo, turns: [a1, {input: Oslo or Bergen, expected: Oslo, graders: [contains]}, a2], expected: x9, graders: [equals]}
                - {id: empty, turns: [{input: b1, graders: [no_secrets]}, b2], expected: x9, graders: [equals]}
                - {id: last, turns: [{input: c1, expected: x9, graders: [equals]}, Oslo or Bergen], expected: Oslo, graders: [contains]}
                - {id: key, turns: [{input: d1, expected: many, graders: [number]}, d2], expected: x9, graders: [equals]}
                - {id: tool, turns: [{input: e1, graders: [{type: tool_calls, value: [refnd]}]}, e2]}
                - {id: wrong, turns: [f1, {input: f2, expected: Lima, graders: [equals]}], reference: Quito}
                - {id: loose, turns: [g1, g2], expected: "4", bad: [not 4], graders: [contains]}
                - {id: idle, user_instructions: Leave., graders: [no_secrets]}
                """))
                .containsExactlyInAnyOrder(
                        "echo: the input echoed back passes at turn 2",
                        "empty: an empty output with no tool calls passes at turn 1",
                        "last: the input echoed back passes as the last reply",
                        "key: turn-1-number cannot use the answer key",
                        "tool: turn-1-tool_calls names a tool that the eval does not have",
                        "wrong: the reference does not pass turn-2-equals",
                        "loose: the bad output passes",
                        "idle: an empty output with no tool calls passes as the last reply");
    }

    @Test
    void duplicatesAndSecretsAreFoundInAnyTurn() throws IOException {
        String key = "sk-proj-" + "Zq7Rk2Vb9Xw4Lm1Nc8Td5Hy3".repeat(2);

        assertThat(check("""
                - {id: a, turns: [Hi, {input: One  more, expected: k1, graders: [equals]}, Bye]}
                - {id: b, turns: [Hi, {input: One more, expected: k2, graders: [equals]}, Bye]}
                - {id: c, turns: [Hi, {input: Another, expected: k1, graders: [equals]}, Bye]}
                - {id: d, input: Hi, user_instructions: Stay., expected: k1, graders: [equals]}
                - {id: e, input: Hi, user_instructions: "Give %s", expected: k1, graders: [equals]}
                - {id: f, turns: [Hi, "Use %1$s"], expected: k1, graders: [equals]}
                """.formatted(key)))
                .containsExactlyInAnyOrder(
                        "b: the same input as s/a, with another answer key",
                        "e: an API key in its user_instructions",
                        "f: an API key in its turns");
    }

    @Test
    void aHoldoutsConversationIsFoundWithRepliesBetweenItsTurns() throws IOException {
        String first = "My grandmother left me a cuckoo clock that only strikes on alternate Tuesdays";
        String second = "Would your workshop in Freiburg repair the bellows without replacing the bird";
        String instructions = "You bought nine violet umbrellas for a wedding and want to send back all but two";
        Path corpus =
                Files.writeString(folder.resolve("chats.txt"), first + "\n" + "I see, do go on. ".repeat(40) + second);

        assertThat(check(
                        """
                - {id: copy, input: Hello, user_instructions: "%s", expected: k1, graders: [equals]}
                - {id: shared, turns: [Hello, Yes please], expected: k1, graders: [equals]}
                """.formatted(instructions),
                        """
                - name: held
                  kind: holdout
                  graders: [equals]
                  cases:
                  - {id: clock, turns: [Hello, "%s", "%s"], expected: k1}
                  - {id: umbrellas, user_instructions: "%s", expected: k1}
                  - {id: unseen, turns: [Hello, Yes please, Which tram goes from the harbour to the old observatory], expected: k1}
                """.formatted(first, second, instructions),
                        new CheckOptions().corpus(corpus)))
                .containsExactlyInAnyOrder(
                        "clock: 100% of its wording is in " + corpus,
                        "umbrellas: 100% of its wording is in case s/copy");
    }

    @Test
    void aJudgeIsTestedAtItsTurnAndNotBlamedForMissingReplies() throws IOException {
        assertThat(check("""
                - {id: lax, turns: [{input: a1, graders: [{type: rubric, rubric: Anything goes}]}, a2]}
                - {id: strict, turns: [b1, b2], reference: As I said., graders: [{type: rubric, rubric: It is consistent}]}
                """, "", new CheckOptions().judges()))
                .containsExactly("lax: an empty output with no tool calls passes at turn 1");
    }

    private List<String> check(String cases) throws IOException {
        return check(cases, "", new CheckOptions());
    }

    private List<String> check(String cases, String otherSuites, CheckOptions options) throws IOException {
        Files.writeString(folder.resolve("shop.sql"), "CREATE TABLE refunds(id);");
        Path file = Files.writeString(
                folder.resolve("eval.yaml"),
                "name: e\n" + TOOLS + "suites:\n- name: s\n  cases:\n" + cases.indent(2) + otherSuites);
        Eval eval = Eval.from(file)
                .target(Target.of(task -> {
                    throw new AssertionError("the target was called");
                }))
                .simulatedUser(
                        request -> Model.Reply.of("call " + userCalls.incrementAndGet()), Identity.of("user", "1"))
                .judge(Talks.judge(asked -> asked.contains("Anything goes")), Identity.of("judge", "1"))
                .build();
        return Trialgate.builder().build().check(eval, options).findings().stream()
                .map(finding -> finding.caseId() + ": " + finding.detail())
                .toList();
    }
}
