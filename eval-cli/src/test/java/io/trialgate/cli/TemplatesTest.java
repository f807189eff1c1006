package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
    private static final String NIGHT =
            "{`id`: `a`, `input`: {`language`: `Dutch`, `text`: `Night \\`{{language}}`}, `expected`: `Nacht`}";
    private static final String CHAT = """
            [{role: system, content: 'Speak {{language}}.'}, {role: user, content: Day}, {role: assistant, content: Dag},
              {role: user, content: '{{text}}'}]""";

    private final LoopbackModel model = new LoopbackModel(question -> LoopbackModel.Answer.saying("Nacht"));
    private final EvalFolder folder;

    TemplatesTest(@TempDir Path path) throws IOException {
        folder = new EvalFolder(path);
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void eachMessageIsFilledInAndExamplesAreNotTheTargetsReplies() throws Exception {
        folder.eval(
                model.target("messages: " + CHAT),
                "graders: [equals, {type: contains, value: Dag, actual: /replies, negate: true}]",
                NIGHT);
        assertThat(folder.statuses()).containsExactly("passed");
        assertThat(sent())
                .containsExactly("system: Speak Dutch.", "user: Day", "assistant: Dag", "user: Night \"{{language}}");
    }

    @Test
    void laterTurnsRepeatOnlyTheLastMessage() throws Exception {
        folder.eval(
                        model.target(
                                "system: Be brief., messages: [{role: user, content: Day}, {role: assistant, content: Dag}, {role: user, content: 'Say {{input}}'}]"),
                        "graders: [equals]",
                        "{`turns`: [`one`, `two`], `expected`: `Nacht`}")
                .run();
        assertThat(sent())
                .containsExactly(
                        "system: Be brief.",
                        "user: Day",
                        "assistant: Dag",
                        "user: Say one",
                        "assistant: Nacht",
                        "user: Say two");
    }

    @Test
    void theTextsOfPartsAreFilledIn() throws Exception {
        folder.eval(
                        model.target("messages: [{role: user, content: [{type: text, text: 'In {{language}}'}]}]"),
                        "graders: [equals]",
                        NIGHT)
                .run();
        assertThat(model.lastRequest.at("/messages/0/content/0/text").text()).isEqualTo("In Dutch");
    }

    @Test
    void theManifestHoldsAFilesContentAndNotItsName() throws Exception {
        folder.write("chat.yaml", CHAT).write("prompt.md", "Say {{text}}");
        Value inPlace = target("messages: " + CHAT);
        assertThat(target("messages: chat.yaml")).isEqualTo(inPlace);
        folder.write("chat.yaml", CHAT.replace("Dag", "Middag"));
        assertThat(target("messages: chat.yaml")).isNotEqualTo(inPlace);
        assertThat(target("prompt_file: prompt.md")).isEqualTo(target("prompt: 'Say {{text}}'"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
   messages: []                                                    | expected a list
   messages: absent.json                                           | eval.yaml:2
   messages: [{role: human, content: '{{text}}'}]                  | unknown role 'human'
   messages: [{role: user}]                                        | 'content' is missing
   messages: [{role: user, content: {a: b}}]                       | put quotes around
   messages: [{role: user, content: '{{text}}', nmae: x}]          | unknown key 'nmae'
   messages: [{role: system, content: '{{text}}'}]                 | must be 'user'
   messages: [{role: user, content: Hello}]                        | never uses the input
   messages: [{role: user, content: '{{text}} {{expected}}'}]      | cases.jsonl:1
   messages: [{role: user, content: '{{text}}'}], prompt: x        | not both
   messages: [{role: system, content: x}, {role: user, content: '{{text}}'}], system: y | keep one
   """)
    void aChatTemplateThatIsUnclearIsRefusedBeforeAnyCall(String keys, String message) throws Exception {
        assertThat(folder.eval(model.target(keys), "graders: [equals]", NIGHT).refusal())
                .contains(message);
        assertThat(model.requests).hasValue(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: contains, value: '{{text}}'}",
                "{type: regex, pattern: 'a {{text}}'}",
                "{type: human, rubric: 'Like {{text}}?'}"
            })
    void aGradersTemplateThatNamesWhatACaseLacksIsRefusedAtThatCase(String grader) throws Exception {
        for (String input : List.of("{`other`: 1}", "{`text`: null}", "{`text`: ` `}")) {
            folder.eval(model.target(""), "graders: [" + grader + "]", NIGHT, "{`id`: `b`, `input`: " + input + "}");
            assertThat(folder.refusal()).contains("cases.jsonl:2", "the template names");
        }
        assertThat(model.requests).hasValue(0);
    }

    @Test
    void aValueThatComesOutEmptyPassesNothing() throws Exception {
        for (String value : List.of("'{{#absent}}x{{/absent}}'", "[x, '{{#absent}}x{{/absent}}']")) {
            folder.eval(
                    "{type: recorded}",
                    "graders: [{type: contains, value: " + value + "}]",
                    "{`input`: `q`, `output`: `x y`}");
            assertThat(folder.statuses()).containsExactly("grader_error");
        }
    }

    @Test
    void aFieldInAPatternMatchesOnlyItsOwnText() throws Exception {
        folder.eval(
                "{type: recorded}",
                "graders: [{type: regex, pattern: '^{{word}}+$'}]",
                "{`id`: `a`, `input`: {`word`: `.*`}, `output`: `anything`}",
                "{`id`: `b`, `input`: {`word`: `(é\\\\E|\\\\b`}, `output`: `(é\\\\E|\\\\b(é\\\\E|\\\\b`}");
        assertThat(folder.statuses()).containsExactly("failed", "passed");
    }

    @Test
    void aPatternThatIsValidAsItStandsIsNoTemplate() throws Exception {
        folder.eval(
                "{type: recorded}",
                "graders: [{type: regex, pattern: '\\Q{{word}}\\E'}]",
                "{`input`: {`word`: `a`}, `output`: `{{word}}`}");
        assertThat(folder.statuses()).containsExactly("passed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            {type: regex, pattern: '(?i){{#absent}}x{{/absent}}'}      ; would match anything
            {type: regex, pattern: 'yes|{{^words}}x{{/words}}'}        ; would match anything
            {type: regex, pattern: '{{words}}', negate: true}          ; names a list
            {type: human, rubric: '{{#absent}}Is it kind?{{/absent}}'} ; comes out empty
            {type: contains, value: '{{name}}'}                        ; both 'value' and the input hold {{name}}
            """)
    void aGradersTemplateThatWouldCheckSomethingElseIsRefused(String grader, String message) throws Exception {
        String row = "{`input`: {`words`: [`a`], `name`: `Ada`, `text`: `Dear {{name}}`}, `output`: `a Ada`}";
        assertThat(folder.eval("{type: recorded}", "graders: [" + grader + "]", row)
                        .refusal())
                .contains("cases.jsonl:1", message);
    }

    @Test
    void aTagThatTheInputHoldsTooCanBeKeptOrFilledIn() throws Exception {
        String row = "{`input`: {`name`: `Ada`, `text`: `Dear {{name}}`}, `output`: `Liebe Ada`}";
        assertThat(folder.eval("{type: recorded}", "graders: [{type: contains, value: '{{&name}}'}]", row)
                        .statuses())
                .containsExactly("passed");
        assertThat(folder.eval("{type: recorded}", "graders: [{type: contains, value: '{{=<% %>=}}{{name}}'}]", row)
                        .statuses())
                .containsExactly("failed");
    }

    @Test
    void aNegatedValueStillForbidsItsUnfilledTag() throws Exception {
        folder.eval(
                "{type: recorded}",
                "graders: [{type: contains, value: '{{name}}', negate: true}]",
                "{`id`: `a`, `input`: {`name`: `Ada`}, `output`: `Dear {{name}}`}",
                "{`id`: `b`, `input`: {`name`: `Ada`}, `output`: `Dear Ada`}",
                "{`id`: `c`, `input`: {`name`: `Ada`}, `output`: `Dear {{title}}`}");
        assertThat(folder.statuses()).containsExactly("failed", "failed", "passed");
    }

    private Value target(String keys) throws Exception {
        return folder.eval(model.target(keys), "graders: [equals]", NIGHT).manifest("target");
    }

    private List<String> sent() {
        return model.lastRequest.get("messages").items().stream()
                .map(message -> message.get("role").text() + ": "
                        + message.get("content").text())
                .toList();
    }
}
