package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each output is given through the echo provider. */
class PromptfooAssertionsTest {
    private static final String ECHO = "providers: [echo]\nprompts: ['{{out}}']\n";

    private PromptfooImport imported;

    @BeforeEach
    void open(@TempDir Path folder) {
        imported = new PromptfooImport(folder);
    }

    /** A row is a status, an output, and the test's other keys. */
    private String expect(int exit, String table) throws Exception {
        StringBuilder config = new StringBuilder(ECHO + "tests:\n");
        Map<String, String> expected = new LinkedHashMap<>();
        for (String row : table.lines().toList()) {
            String[] cells = row.split(" +; ", 3);
            String id = "row-" + (expected.size() + 1);
            expected.put(id, cells[0]);
            String keys = cells[2].startsWith("{") ? "assert: [" + cells[2] + "]" : cells[2];
            config.append("- {description: %s, vars: {out: %s, word: a.c}, %s}\n".formatted(id, cells[1], keys));
        }
        String printed = imported.convert(config.toString(), exit).out();
        assertThat(imported.statuses()).containsExactlyInAnyOrderEntriesOf(expected);
        return printed;
    }

    @Test
    void textsAreComparedCharacterByCharacter() throws Exception {
        expect(0, """
                passed ; $12.99        ; {type: contains, value: $12}
                passed ; "1984"        ; {type: contains, value: 98}
                failed ; Oslo          ; {type: contains, value: oslo}
                failed ; it’s          ; {type: contains, value: "it's"}
                passed ; ÉCOLE         ; {type: icontains, value: école}
                failed ; STRASSE       ; {type: icontains, value: straße}
                failed ; 114 days      ; {type: not-contains, value: 14 days}
                passed ; fine          ; {type: not-icontains, value: sorry}
                passed ; xa.cx         ; {type: contains, value: "{{ word }}"}
                failed ; abc           ; {type: contains, value: "{{word}}"}
                passed ; (a.c)         ; {type: contains, value: "({{word}})"}
                passed ; b             ; {type: contains-any, value: [a, b]}
                passed ; b             ; {type: contains-any, value: "a, b"}
                failed ; a             ; {type: contains-any, value: '"a,b", c'}
                failed ; b             ; {type: contains-all, value: [a, b]}
                passed ; B A           ; {type: icontains-all, value: [a, b]}
                passed ; b             ; {type: not-contains-all, value: [a, b]}
                failed ; "b\\na"       ; {type: not-contains-all, value: [a, b]}
                failed ; b             ; {type: not-contains-any, value: [a, b]}
                passed ; 'say "hi"'    ; {type: equals, value: 'say "hi"'}
                failed ; "yes "        ; {type: equals, value: "yes"}
                passed ; "42"          ; {type: equals, value: 42}
                passed ; a.c           ; {type: equals, value: "{{word}}"}
                passed ; "no"          ; {type: not-equals, value: "yes"}
                passed ; Hello you     ; {type: starts-with, value: Hello}
                failed ; " Hello"      ; {type: starts-with, value: Hello}
                passed ; kitten        ; {type: levenshtein, value: sitting, threshold: 3}
                failed ; kitten        ; {type: levenshtein, value: sitting, threshold: 2}
                passed ; one two       ; {type: word-count, value: 2}
                failed ; one two three ; {type: word-count, value: {max: 2}}
                failed ; one           ; {type: word-count, value: {min: 2}}
                failed ; "a\\u00A0"    ; {type: not-contains-any, value: "b,\\u00A0a"}
                failed ; ILIK          ; {type: icontains, value: ılık}
                failed ; HİT           ; {type: not-icontains, value: hi}
                failed ; 1.5 kg        ; {type: not-contains, value: 1.50}
                failed ; "1.50"        ; {type: equals, value: 1.50}
                passed ; "a\\nb"       ; {type: contains, value: "\\n"}
                failed ; ab            ; {type: contains-all, value: [a, " "]}
                failed ; "x\\nHello"   ; {type: starts-with, value: Hello}
                failed ; x             ; {type: equals, value: '["x", "y"]'}
                """);
    }

    @Test
    void patternsAndJsonMeanWhatTheyDoInJavaScript() throws Exception {
        expect(0, """
                passed ; "12"                 ; {type: regex, value: '^\\d+$'}
                failed ; "12\\n\\n"           ; {type: regex, value: '^\\d+$'}
                failed ; "a\\u00A0b"          ; {type: not-regex, value: 'a\\sb'}
                passed ; "a\\nb"              ; {type: regex, value: 'a[\\s\\S]b'}
                failed ; écat                 ; {type: not-regex, value: '\\bcat\\b'}
                failed ; cats                 ; {type: regex, value: '\\b(cat|dog)\\b'}
                passed ; "&"                  ; {type: regex, value: '[a&&b[]'}
                passed ; "[1]"                ; {type: is-json}
                failed ; "[1] ok"             ; {type: is-json}
                passed ; '{"a": 1}'           ; {type: is-json, value: {type: object, required: [a]}}
                failed ; '{"a": "x"}'         ; {type: is-json, value: {properties: {a: {type: string, format: email}}}}
                passed ; 'See {"a": 1} here'  ; {type: contains-json, value: {required: [a]}}
                failed ; 'See {"b": 1} here'  ; {type: contains-json, value: {required: [a]}}
                failed ; none                 ; {type: contains-json}
                passed ; '{"b": 2, "a": 1}'   ; {type: equals, value: {a: 1, b: 2}}
                """);
    }

    @Test
    void weightsAndThresholdsAreKeptWhereTheyMeanAllOrNothing() throws Exception {
        expect(0, """
                passed ; a ; {type: contains, value: a, metric: Same}, {type: contains, value: b, weight: 0, metric: Same}
                failed ; a ; threshold: 0.6, assert: [{type: contains, value: a}, {type: contains, value: b}]
                failed ; a ; {type: assert-set, assert: [{type: contains, value: a}, {type: contains, value: b}]}
                failed ; a ; {type: contains, value: a}, {type: assert-set, weight: 0, assert: [{type: contains, value: b}]}
                pending_review ; a ; assert: []
                pending_review ; a ; {type: contains, value: a, weight: 0}
                """);
    }

    @Test
    void whatIsLeftBehindIsNamedAndNeverPasses() throws Exception {
        String printed = expect(1, """
                grader_error ; a ; {type: contains, value: a}, {type: perplexity, threshold: 2}
                grader_error ; a ; {type: javascript, value: "output === '{{word}}'"}
                grader_error ; a ; {type: contains, value: a, transform: output.trim()}
                grader_error ; a ; options: {transform: output.trim()}, assert: [{type: contains, value: a}]
                grader_error ; a ; threshold: 0.5, assert: [{type: contains, value: a}, {type: contains, value: b}]
                grader_error ; a ; threshold: 2, assert: [{type: contains, value: a}]
                grader_error ; a ; asserts: [{type: contains, value: b}], assert: [{type: contains, value: a}]
                grader_error ; a ; {type: contains, value: "{{word | upper}}"}
                grader_error ; a ; {type: not-contains, value: "{{nothing}}"}
                grader_error ; a ; {type: regex, value: '(?i)A'}
                grader_error ; a ; {type: not-is-json}
                grader_error ; a ; {type: icontains-any, value: [Σ, " "]}
                grader_error ; a ; {type: cost, threshold: 1}
                grader_error ; a ; {$ref: '#/nowhere'}
                grader_error ; a ; {type: llm-rubric, value: Fine, rubricPrompt: Mine}
                grader_error ; a ; {type: assert-set, weight: 0, assert: [{type: bleu, value: a}]}
                """);
        assertThat(printed)
                .contains("config.yaml:4: the assertion perplexity has no equivalent")
                .contains("config.yaml:7: the option 'transform'", "config.yaml:10: the test's 'asserts'")
                .contains("config.yaml:11: the template has {{word | upper}}");
    }

    @Test
    void aListInAVariableIsReadAsJavaScriptWritesIt() throws Exception {
        imported.convert(ECHO + """
                tests: [{description: d, vars: {out: pear, banned: [pear, fig]}, options: {disableVarExpansion: true},
                         assert: [{type: not-contains-any, value: "{{banned}}", metric: "no {{out}}"}]}]
                """, 0);
        assertThat(imported.statuses()).containsEntry("d", "failed");
        assertThat(imported.written()).contains("value: [pear, fig]", "name: no-pear");
    }

    @Test
    void noReviewerAndNoOtherCaseCanPassForALostAssertion() throws Exception {
        imported.convert(ECHO + """
                defaultTest: {vars: {out: a}}
                tests: [{description: bare}, {description: lost, assert: [{type: bleu, value: a}]}]
                """, 1);
        assertThat(imported.statuses()).isEqualTo(Map.of("bare", "pending_review", "lost", "grader_error"));
        assertThat(imported.command("run").exit()).isEqualTo(3);
        assertThat(imported.written()).containsOnlyOnce("type: human").contains("type: todo");
    }

    @Test
    void theDefaultAssertionsAlwaysApply() throws Exception {
        imported.convert(ECHO + """
                defaultTest: {assert: [{type: contains, value: b}]}
                tests: [{vars: {out: a}, options: {disableDefaultAsserts: true}, assert: [{type: contains, value: a}]}]
                """, 1);
        assertThat(imported.statuses()).isEqualTo(Map.of("a", "failed"));
    }

    @Test
    void cellsOfATableAreAssertions() throws Exception {
        imported.write("tests.csv", """
                out,__expected1,__expected2,__description,__metadata:kinds[],__prefix
                Bern,Bern,,plain,"a,b\\,c",
                Bern,"contains-any: Oslo, Bern",not-icontains: BERN,two,,
                Bern,levenshtein(1):Barn,,near,,
                Bern,starts-with: To,,prefixed,,To\s
                Bern,fn:output.length > 1,,script,,
                Note: Bern,Note: Bern,,colon,,
                """);
        assertThat(imported.convert(ECHO + "tests: file://tests.csv", 1).out())
                .contains("tests.csv:6: the assertion javascript");
        assertThat(imported.statuses())
                .isEqualTo(Map.of(
                        "plain",
                        "passed",
                        "two",
                        "failed",
                        "near",
                        "passed",
                        "prefixed",
                        "passed",
                        "script",
                        "grader_error",
                        "colon",
                        "passed"));
        assertThat(imported.written()).contains("kinds: [a, \"b,c\"]");
    }

    @Test
    void aJudgeMustGiveItsPassAndItsScore() throws Exception {
        try (LoopbackModel judge = new LoopbackModel(instructions -> LoopbackModel.Answer.saying(
                instructions.contains("from 0 to 100: ")
                        ? "{\\\"quality\\\": {\\\"reason\\\": \\\"r\\\", \\\"score\\\": 75}}"
                        : "{\\\"reason\\\": \\\"r\\\", \\\"verdict\\\": \\\""
                                + (instructions.contains("Rude") ? "fail" : "pass") + "\\\"}"))) {
            imported.use(judge);
            expect(0, """
                    passed ; a ; {type: llm-rubric, value: "Names {{word}}"}
                    passed ; a ; {type: llm-rubric, value: Kind, threshold: 0.75, provider: "openai:other"}
                    failed ; a ; {type: llm-rubric, value: Kind, threshold: 0.751}
                    passed ; a ; {type: llm-rubric, value: Kind, provider: {id: "openai:other", embedding: {id: "openai:embedding:e"}}}
                    failed ; a ; {type: llm-rubric, value: Rude, threshold: 0.5}
                    passed ; a ; {type: not-llm-rubric, value: Rude}
                    passed ; a ; {type: g-eval, value: Clear}
                    passed ; a ; {type: factuality, value: Bern is a city}
                    """);
            assertThat(imported.written()).contains("model: gpt-5-2025-08-07", "model: other", "Names {{word}}");
        }
    }

    @Test
    void anyTextSurvivesBeingWrittenAsYaml() throws Exception {
        List<String> pieces = List.of(
                "a",
                "é",
                " ",
                "\n",
                "\r",
                "\t",
                ": ",
                " #",
                "'",
                "\"",
                "\\",
                "-",
                "[",
                ",",
                "no",
                "007",
                "1e3",
                "|",
                "\u0085",
                "\u2028",
                "😀",
                "&",
                "~",
                "long ".repeat(25));
        Random random = new Random(7);
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 400; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(1 + random.nextInt(5), 0, pieces.size()).forEach(piece -> text.append(pieces.get(piece)));
            Value out = Value.of(text.toString());
            Value seen = Value.of("<" + text.toString().replaceFirst("\n\\z", "") + ">");
            lines.append("{\"vars\": {\"out\": %s}, \"assert\": [{\"type\": \"equals\", \"value\": %s}]}\n"
                    .formatted(out, seen));
        }
        imported.write("tests.jsonl", lines.toString());
        imported.convert("providers: [echo]\nprompts: ['<{{out}}>']\ntests: tests.jsonl", 0);
        assertThat(imported.statuses().values()).hasSize(400).containsOnly("passed");
    }
}
