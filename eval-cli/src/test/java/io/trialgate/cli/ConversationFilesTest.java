package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conversations as files hold them, sent to a program that prints what it is given. */
@DisabledOnOs(OS.WINDOWS)
class ConversationFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            c.jsonl | {"turns": ["one", {"input": "two"}], "expected": "one"}
            c.csv   | Turns,Input,expected~"[""one"", ""two""]",,one
            c.csv   | turns;expected~['one', 'two'];one
            c.yaml  | - {turns: [one, two], expected: one}
            """)
    void turnsAreReadInEveryFormat(String name, String content) throws Exception {
        assertThat(run(name, content, "").exit()).isZero();

        Value trial = type("trials", "--json").json();
        Value sent = Json.parse(trial.get("output").text());
        assertThat(trial.get("turns")).isEqualTo(Value.from(List.of("one", "two")));
        assertThat(trial.get("ending").text()).isEqualTo("script");
        assertThat(sent.get("input").text()).isEqualTo("two");
        assertThat(sent.get("messages").items())
                .map(each -> each.get("role").text())
                .containsExactly("user", "assistant", "user");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            c.jsonl | {"turns": []}                                   | c.jsonl:1: turns: expected a list
            c.jsonl | {"turns": ["a", " "]}                           | c.jsonl:1: turn 2: a turn needs an input
            c.jsonl | {"turns": [{"input": "a", "expect": "b"}]}      | did you mean 'expected'
            c.jsonl | {"turns": [{"role": "user", "content": "a"}]}   | chat messages that are sent at once go in 'input'
            c.jsonl | {"input": "a", "turns": ["b"]}                  | make the input the first turn
            c.jsonl | {"input": "a", "user_instructions": "b"}        | map: {user_instructions: []}
            c.csv   | turns,expected~"[""a"", ""b",x                  | c.csv:2: turns: not valid JSON
            c.yaml  | - turns:~  - a~  - {input: b, graders: [contans]} | c.yaml:3: unknown grader 'contans'
            """)
    void aMistakeIsRefusedWithItsPlace(String name, String content, String message) throws IOException {
        Typed run = run(name, content, "");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void aColumnOfThatNameWhichIsNoScriptChangesNothing() throws IOException {
        Typed counted = run("c.csv", "input,turns,expected~one,3,one~two,4,two", "");
        assertThat(counted.exit()).isZero();
        assertThat(counted.err()).containsOnlyOnce("the column 'turns' is ignored");

        assertThat(run("c.jsonl", "{\"turns\": [\"one\", \"two\"], \"expected\": \"one\"}", "map: {input: /turns/0},")
                        .exit())
                .isZero();
        assertThat(type("trials", "--json").out()).doesNotContain("two");
        assertThat(run("c.csv", "input,user_instructions,expected~one,x,one", "map: {user_instructions: []},")
                        .exit())
                .isZero();
    }

    @Test
    void whatWouldNotBeAConversationIsWarnedOf() throws IOException {
        Path eval = Files.writeString(folder.resolve("eval.yaml"), """
                name: e
                target: {type: http, url: "http://127.0.0.1:1/", retries: 0, body: {text: "{{input}}"}}
                simulated_user: {type: openai, model: m, base_url: "http://127.0.0.1:1/"}
                suites: [{name: s, cases: [{turns: [a, b], expected: b}], graders: [equals]}]
                """);

        assertThat(type("run", eval.toString()).err())
                .contains("names neither {{session}} nor {{messages}}", "never speaks");
    }

    /** A tilde stands for a line end. */
    private Typed run(String name, String content, String suiteKeys) throws IOException {
        Files.writeString(folder.resolve(name), content.replace('~', '\n'));
        Path eval = Files.writeString(
                folder.resolve("eval.yaml"),
                "{name: e, target: {type: command, command: [cat], sandbox: false}, suites: [{name: s, %s cases: %s, graders: [contains]}]}"
                        .formatted(suiteKeys, name));
        return type("run", eval.toString());
    }

    private Typed type(String... arguments) {
        return Typed.command(folder.resolve("store"), false, arguments);
    }
}
