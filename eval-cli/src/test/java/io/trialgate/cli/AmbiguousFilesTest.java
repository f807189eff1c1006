package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of cases that could be read in a way that their author did not mean. */
class AmbiguousFilesTest {
    @TempDir
    Path path;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c.csv  | id,output,expected,retired¶a,x,y,—¶b,x,x,                 | is ambiguous
            c.csv  | id,output,expected,retired¶a,x,y,FALSCH¶b,x,x,            | is ambiguous
            c.csv  | id,output,expected,tags¶a,1 dollar,1,000,¶b,x,x,          | c.csv:2: this row has 5 cells
            c.yaml | critical: true¶cases: [{id: a, output: x, expected: x}]   | c.yaml:1: "critical" stands beside the rows
            c.json | {"graders": ["no_secrets"], "cases": [{"output": "x"}]}   | "graders" stands beside the rows
            """)
    void theyAreRefused(String name, String text, String message) throws Exception {
        assertThat(eval("{type: recorded}", name, "contains")
                        .write(name, text.replace('¶', '\n'))
                        .refusal())
                .contains(message);
    }

    @Test
    void anOutputThatWasRecordedForAnotherQuestionIsNotGraded() throws Exception {
        EvalFolder folder = eval("{type: recorded, file: outputs.csv}", "c.csv", "contains")
                .write("c.csv", "id,input,expected\na,Is shipping free?,Yes\nb,Open today?,Yes")
                .write("outputs.csv", "id,input,output\na,Can I return a pen?,Yes\nb,Be brief. open today?,Yes");

        assertThat(folder.statuses()).containsExactly("not_run", "passed");
    }

    @Test
    void aRegradeSeesNumbersAsTheyWereWritten() throws Exception {
        EvalFolder folder = eval("{type: recorded}", "c.jsonl", "equals").write("c.jsonl", """
                {"id": "a", "expected": "3.1", "output": 3.10}
                {"id": "b", "expected": "2.50", "output": 2.50}
                """);
        assertThat(folder.statuses()).containsExactly("failed", "passed");

        folder.command("regrade", "latest", path.resolve("eval.yaml").toString());

        assertThat(folder.trials())
                .extracting(trial -> trial.get("status").text())
                .containsExactly("failed", "passed");
    }

    @Test
    void aNullIsNotSentAsAWord() throws Exception {
        assertThat(eval(
                                "{type: openai, model: m, base_url: 'http://127.0.0.1:9/v1', prompt: 'Doc: {{doc}}'}",
                                "c.jsonl",
                                "contains")
                        .write("c.jsonl", "{\"input\": {\"doc\": null}, \"expected\": \"x\"}")
                        .refusal())
                .contains("a field that is null");
    }

    @Test
    void aLinkDoesNotLeadADataFileOutOfTheFolder(@TempDir Path elsewhere) throws Exception {
        Files.createSymbolicLink(
                path.resolve("link.json"), Files.writeString(elsewhere.resolve("out.json"), "{\"const\": 1}"));

        assertThat(eval("{type: recorded}", "c.jsonl", "")
                        .write(
                                "c.jsonl",
                                "{\"id\": \"a\", \"output\": \"1\", \"graders\": [{\"type\": \"json_schema\", \"schema_file\": \"link.json\"}]}")
                        .refusal())
                .contains("only name files in the eval's folder");
    }

    private EvalFolder eval(String target, String cases, String grader) throws Exception {
        return new EvalFolder(path)
                .write(
                        "eval.yaml",
                        "name: e\ntarget: %s\nsuites: [{name: s, cases: %s, graders: [%s]}]"
                                .formatted(target, cases, grader));
    }
}
