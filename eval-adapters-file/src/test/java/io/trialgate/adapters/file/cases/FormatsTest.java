package io.trialgate.adapters.file.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.ports.CaseSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FormatsTest {
    private static final String CSV = "id,input,expected\n007,\"a, \"\"b\"\"\nc\",N/A\n8,東京,0042\n";
    private static final String FIRST = "{\"id\":\"007\",\"input\":\"a, \\\"b\\\"\\nc\",\"expected\":\"N/A\"}";
    private static final String SECOND = "{\"expected\":\"0042\",\"id\":8.0,\"input\":\"東京\"}";
    private static final List<Case> CASES = List.of(Case.of("007", "a, \"b\"\nc", "N/A"), Case.of("8", "東京", "0042"));

    private Folder folder;

    @BeforeEach
    void create(@TempDir Path path) {
        folder = new Folder(path);
    }

    static Stream<String[]> forms() {
        String semicolons = CSV.replace(",", ";").replace("a; ", "a, ");
        return Stream.of(new String[][] {
            {"a.csv", CSV},
            {"a.CSV", "\uFEFF" + CSV.replace("\n", "\r\n")},
            {"a.csv", "\n,,\n" + CSV + ",,,\n\n"},
            {"a.csv", semicolons},
            {"a.csv", semicolons.replace(";", "; ")},
            {"a.csv", "sep=;\n" + semicolons},
            {"a.tsv", semicolons.replace(';', '\t')},
            {"a.csv", "Refunds, March\n\nQuestion,,\n" + CSV},
            {"a.csv", CSV.replace("id,input,expected", "ID, Query ,Ground Truth,,")},
            {"a.jsonl", "\uFEFF\r\n" + FIRST + "\r\n \n" + SECOND},
            {"a.json", "\uFEFF[" + FIRST + "," + SECOND + "]"},
            {"a.json", "{\"names\":[\"x\"],\"data\":[" + FIRST + "," + SECOND + "],\"n\":{}}"},
            {"a.json", FIRST + "\n\n" + SECOND + "\n"},
            {"a.jsonl", "\uFEFF\n[" + FIRST + ",\n" + SECOND + "]"},
            {"a.jsonl", (FIRST + "\n" + SECOND).replace("{", "{\n  ")},
            {"a.jsonl", FIRST.replace("}", ",\"context\":NaN}") + "\n" + SECOND},
            {"a.json", "[" + FIRST.replace("}", ",\"context\": NaN}") + "," + SECOND + "]"},
            {"a.yaml", "- " + FIRST + "\n- {id: 8, input: 東京, expected: 0042}"}
        });
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyFormGivesTheSameCases(String name, String text) throws IOException {
        assertThat(folder.with(name, text).live("cases: " + name)).isEqualTo(CASES);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void anotherEncodingIsRefusedUntilItIsStated(String name, String text) throws IOException {
        Files.writeString(folder.path.resolve(name), text.replace("\uFEFF", ""), Charset.forName("Shift_JIS"));
        long line = text.substring(0, text.indexOf('東') + 1).lines().count();
        assertThatThrownBy(() -> folder.live("cases: " + name))
                .hasMessageContainingAll(name + ":" + line + ":", "UTF-8", "'encoding'");
        assertThat(folder.live("encoding: Shift_JIS\ncases: " + name)).isEqualTo(CASES);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.csv|id,input~1,\"a~b\"~2,b,c|a.csv:4: this row has 3 cells",
                "a.csv|id,input~1,\"a~b\"~~2,\"b~3,c|a.csv:5: a quote",
                "a.csv|id,input~1,\"a\"b|a.csv:2: a quote",
                "a.csv|input,input~1,2|a.csv:1: two columns",
                "a.csv|id,input,expected~1,a,b~Total|a.csv:3: this line has no separator",
                "a.json|[{},]|a comma too many",
                "a.jsonl|{\"input\":1}~~{\"input\":|a.jsonl:3: not valid JSON",
                "a.jsonl|[1]|a.jsonl:1: a row is an object",
                "a.jsonl|{\"input\":Infinity}|a.jsonl:1: not valid JSON",
                "a.jsonl|{\"input\":{\"0\":\"a\",\"1\":\"b\"}}|orient='records'",
                "a.json|{\"input\":[\"a\",\"b\"],\"expected\":[1,2]}|orient='records'",
                "a.json|{\"input\":1}~{\"input\":2}~{\"input\":|a.json:3: not valid JSON",
                "a.tsv|Why?\t4~How?\t7|a.tsv:1: the first row is read as the header",
                "a.csv|Why?,reason~Say it.,prompt~How?,way|a.csv:1: the first row is read as the header",
                "a.json|[{\"input\":1},~{\"input\":|a.json:2: not valid JSON",
                "a.json|{\"a\":[{}],\"b\":[{}]}|a.json#b",
                "a.json|[{\"input\":1}]~[{\"input\":2}]|a.json:2: there is more after",
                "a.jsonl|{\"user_input\":1}|nothing reads \"user_input\"; you may want 'input: user_input'",
                "a.txt|x|no known format",
                "a.xlsx|input~x|a.xlsx: this is not a workbook, despite its name; if it holds CSV, rename it",
                "a.ods|x|save or export it as .xlsx",
                "a.xls|x|save or export it as .xlsx",
                "a.parquet|x|is a Parquet file, which is not read; convert it to JSON Lines, as with: duckdb"
            })
    void aBrokenFileIsNamedWithItsLine(String name, String text, String message) {
        assertThatThrownBy(() -> folder.with(name, text.replace('~', '\n')).live("cases: " + name))
                .hasMessageContaining(message);
    }

    @Test
    void linesMayEndInACarriageReturnAlone() throws IOException {
        assertThat(folder.with("a.jsonl", FIRST + "\r" + SECOND + "\r").live("cases: a.jsonl"))
                .isEqualTo(CASES);
    }

    @Test
    void oneOfSeveralListsCanBeNamed() throws IOException {
        folder.with("a.json", "{\"a\":[{}],\"b\":[" + FIRST + "," + SECOND + "]}");
        assertThat(folder.live("cases: a.json#b")).isEqualTo(CASES);
    }

    @Test
    void linesSurviveTheEdgesOfChunks() throws IOException {
        Random random = new Random(1);
        List<String> outputs = IntStream.range(0, 5000)
                .mapToObj(i -> "é".repeat(i == 2500 ? 700_000 : random.nextInt(300)))
                .toList();
        folder.withRows(
                "a.jsonl",
                outputs.stream()
                        .map(output -> "'id':1,'output':'" + output + "'")
                        .toArray(String[]::new));
        List<CaseSource.Entry> entries = folder.recorded("{}", "cases: a.jsonl");
        assertThat(entries.stream()
                        .map(entry ->
                                entry.recorded().get(0).response().output().text())
                        .toList())
                .isEqualTo(outputs);
        assertThat(entries.get(4999).location().line()).isEqualTo(5000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a.jsonl|~{\"input\":\"", "a.json|[~{\"input\":\"", "a.csv|input~\""})
    void anEndlessRowIsRefused(String name, String start) throws IOException {
        folder.with(name, start.replace('~', '\n') + "x".repeat(17 << 20));
        assertThatThrownBy(() -> folder.live("cases: " + name)).hasMessageContainingAll(name + ":2:", "limit");
    }
}
