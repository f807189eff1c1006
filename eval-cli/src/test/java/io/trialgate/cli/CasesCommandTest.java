package io.trialgate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CasesCommandTest {
    private static final String ROWS = """
            {"id": "a", "input": "secret question", "expected": "yes", "output": "no", "owner": "pay"}
            {"id": "b", "input": "other", "expected": "yes", "output": "yes"}
            """;

    @TempDir
    Path folder;

    @Test
    void addsAFailureAsABadOutputWhereTheMapFindsIt() throws Exception {
        write("one.jsonl", ROWS);
        write("two.jsonl", "");
        eval("{name: one, cases: one.jsonl, graders: [equals]}");
        String run = type("run", "--json").json().get("run").text();
        eval(
                "{name: one, cases: one.jsonl, graders: [equals]}",
                "{name: two, cases: two.jsonl, map: {id: ticket, expected: /key/text}, graders: [contains]}");
        write("two.jsonl", "{\"ticket\": 1, \"Question\": \"q\", \"key\": {\"text\": \"k\"}, \"output\": \"k\"}\n");

        assertThat(cases("add", "b", "--to", "two").err()).contains("no trial of case \"b\" failed");
        assertThat(cases("add", "a", "--to", "two", "--expected", "no").err()).contains("the output that failed");
        assertThat(cases("add", "a", "--to", "one").err()).contains("already", "--id");
        Typed added = cases("add", "a", "--to", "two", "--id", "007", "--critical", "--expected", "sure");

        assertThat(added.err()).contains("other graders", "needs a recorded output");
        assertThat(Json.parse(read("two.jsonl").lines().toList().get(1))).isEqualTo(Json.parse("""
                {"ticket": "007", "Question": "secret question", "key": {"text": "sure"}, "owner": "pay", "bad": ["no"],
                 "critical": true, "origin": "run %s, one/a, trial 1", "added_reason": "why"}""".formatted(run)));
        assertThat(read("one.jsonl")).isEqualTo(ROWS);
    }

    @Test
    void movesAllTrialsWithTheirColumnsAndKeepsADerivedId() throws Exception {
        write("one.jsonl", """
                {"input": "q", "expected": "y", "n": 1, "response": "y", "note": "kept"}
                {"input": "r", "expected": "y", "n": 1, "response": "y"}
                {"input": "q", "expected": "y", "n": 2, "response": "=n"}
                """);
        write("two.csv", "Title\n\nprompt;ideal;n;output\ns;y;1;y\n");
        write(
                "eval.yaml",
                "name: e\ntarget: {type: recorded, trial: n}\nsuites:\n- {name: one, cases: one.jsonl, graders: [equals]}\n- {name: two, cases: two.csv, graders: [equals]}\n");

        assertThat(cases("move", Case.idFor(Value.of("q")), "--to", "two").err())
                .isEmpty();

        assertThat(read("one.jsonl")).hasLineCount(1);
        assertThat(read("two.csv")).isEqualTo("""
                Title

                prompt;ideal;n;output;added_reason;note
                s;y;1;y;;
                q;y;1;y;moved from one: why;kept
                q;y;2;=n;moved from one: why;
                """);
    }

    @Test
    void editsInlineCasesAndKeepsEveryComment() throws IOException {
        String before = """
                name: e # ours
                target: {type: recorded}
                suites:
                  - name: one
                    cases:
                    # the first
                    - id: 007 # a bond
                      expected: 1.10
                      output: NO
                      input: |
                        two # lines
                        here

                    - id: b
                      retired:
                      output: >+
                        kept

                    - {id: c, output: x}
                    graders: [equals]
                  - {name: two, cases: [], graders: [equals]}
                """;
        write("eval.yaml", before);

        assertThat(cases("move", "007", "--to", "two").err()).isEmpty();
        assertThat(cases("retire", "b").err()).isEmpty();

        assertThat(read("eval.yaml"))
                .isEqualTo(
                        before.replaceFirst("(?s)- id: 007.*here\n", "# a bond\n")
                                .replace("retired:", "retired: why")
                                .replace(
                                        "[]",
                                        "[{id: \"007\", input: \"two # lines\\nhere\\n\", expected: \"1.10\", added_reason: \"moved from one: why\", output: \"NO\"}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            one.yaml | [&x {id: a, input: q, output: y}, {<<: *x, id: b}] | two.csv | '&x'
            one.yaml | [{id: a, input: {k: v}, output: y}, {id: b, output: y}] | two.csv | cannot hold the case's 'input'
            one.yaml | [{id: a, input: q, output: y}, {id: b, output: y, retired: old}] | two.csv | no case to run
            one.json | [{"id": "a", "output": "y", "note": 1}, {"id": "b", "output": "y"}] | two.yaml | note
            one.json | [{"id": "a", "output": "y"}, {"id": "b", "output": "y"}] | one.json | already
            """)
    void refusesAMoveAndChangesNothing(String name, String rows, String destination, String message)
            throws IOException {
        write("two.csv", "id,input,output\nz,q,y\n");
        write("two.yaml", "- {id: z, output: y}\n");
        write(name, rows);
        String before = read(destination);
        eval(
                "{name: one, cases: " + name + ", graders: [equals]}",
                "{name: two, cases: " + destination + ", graders: [equals]}");

        Typed refused = cases("move", "a", "--to", "two");

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(read(name)).isEqualTo(rows);
        assertThat(read(destination)).isEqualTo(before);
        assertThat(folder).isDirectoryNotContaining("glob:**/.draft*");
    }

    @Test
    void refusesToRetireWhatOthersRelyOn() throws IOException {
        write("one.jsonl", ROWS);
        eval(
                "{name: one, cases: one.jsonl, graders: [equals]}",
                "{name: two, cases: ./one.jsonl, graders: [contains]}");
        assertThat(cases("retire", "a").err()).contains("--from");
        assertThat(cases("retire", "a", "--from", "one").err()).contains("share this file");
        eval("{name: one, cases: one.jsonl, graders: [equals]}\ngate: [{require: [a]}]");
        assertThat(cases("retire", "a").err()).contains("would then be refused");
        assertThat(type("cases", "retire", "b", "--reason", "no").err()).contains("not retired");
        assertThat(read("one.jsonl")).isEqualTo(ROWS);
    }

    @Test
    void takesACaseFromAHoldoutOnlyOnTheRecord() throws IOException {
        write("one.jsonl", ROWS);
        write("two.jsonl", "{\"id\": \"z\", \"input\": \"q\", \"expected\": \"y\", \"output\": \"y\"}\n");
        eval(
                "{name: one, kind: holdout, cases: one.jsonl, graders: [equals]}",
                "{name: two, cases: two.jsonl, graders: [equals]}");
        assertThat(type("run", "--holdout").exit()).isEqualTo(1);

        assertThat(cases("move", "a", "--to", "two").err()).contains("--holdout");
        assertThat(cases("add", "a", "--to", "two").err()).contains("--holdout");
        Typed added = cases("add", "a", "--to", "two", "--id", "copy", "--holdout");
        Typed moved = cases("move", "a", "--to", "two", "--holdout");

        assertThat(added.toString() + moved).contains("Added", "Moved").doesNotContain("secret");
        assertThat(Typed.command(folder.resolve("store"), false, "exposures", "--json")
                        .out()
                        .lines()
                        .filter(line -> line.contains("\"edit\"")))
                .hasSize(2);
        assertThat(cases("move", "z", "--to", "one").err()).contains("has been seen");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsALinkThePermissionsAndTheEncoding() throws IOException {
        Charset western = Charset.forName("windows-1252");
        Path real = Files.writeString(
                folder.resolve("real"), "id, input, output\r\na, \"café, noir\", y\r\nb, thé", western);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("one.csv"), real);
        eval("{name: one, cases: one.csv, encoding: windows-1252, graders: [equals]}");

        assertThat(type("cases", "retire", "a", "--reason", "日本").err()).contains("windows-1252 cannot hold");
        assertThat(type("cases", "retire", "a", "--reason", "passé").exit()).isZero();

        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(real, western))
                .isEqualTo("id, input, output, retired\r\na, \"café, noir\", y, passé\r\nb, thé");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    private Typed cases(String... arguments) {
        return type(Stream.of(List.of("cases"), List.of(arguments), List.of("--reason", "why"))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private Typed type(String... arguments) {
        return Typed.command(
                folder.resolve("store"),
                false,
                Stream.concat(
                                Stream.of(arguments),
                                Stream.of(folder.resolve("eval.yaml").toString()))
                        .toArray(String[]::new));
    }

    private void eval(String... suites) throws IOException {
        write("eval.yaml", "name: e\ntarget: {type: recorded}\nsuites:\n- " + String.join("\n- ", suites) + "\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    @Test
    void fillsOneOfSeveralEmptySuites() throws IOException {
        write("eval.yaml", """
                name: e
                target: {type: recorded}
                suites:
                  - {name: one, cases: [{id: a, expected: x, output: x}, {id: b, expected: y, output: y}], graders: [equals]}
                  - {name: two, cases: [], graders: [equals]}
                  - {name: three, cases: [], graders: [equals]}
                """);

        assertThat(cases("move", "a", "--to", "two").err()).isEmpty();
        assertThat(read("eval.yaml")).contains("moved from one: why");
    }

    @Test
    void aCaseThatLeavesARestrictedSuiteStaysRestricted() throws IOException {
        write("one.jsonl", ROWS);
        write("two.jsonl", "");
        eval(
                "{name: one, cases: one.jsonl, sensitivity: Confidential, provenance: {retain_until: 2999-01-01}, graders: [equals]}",
                "{name: two, cases: two.jsonl, graders: [equals]}");
        assertThat(cases("move", "a", "--to", "two").err()).contains("was to be kept until 2999-01-01");
        assertThat(read("two.jsonl")).containsPattern("\"sensitivity\": ?\"restricted\"");
    }

    @Test
    void aCaseThatWasMovedOutOfAHoldoutIsShown() throws IOException {
        write("one.jsonl", ROWS);
        write("two.jsonl", "{\"id\": \"c\", \"input\": \"q\", \"expected\": \"y\", \"output\": \"y\"}\n");
        eval(
                "{name: one, kind: holdout, cases: one.jsonl, graders: [equals]}",
                "{name: two, cases: two.jsonl, graders: [equals]}");
        assertThat(type("run", "--holdout").exit()).isOne();
        assertThat(cases("move", "a", "--to", "two", "--holdout").exit()).isZero();
        assertThat(type("run").err()).doesNotContain("of a holdout");
        assertThat(Typed.command(folder.resolve("store"), false, "trials", "--case", "a")
                        .out())
                .contains("secret question");
    }
}
