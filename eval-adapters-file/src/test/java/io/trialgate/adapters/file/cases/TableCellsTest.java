package io.trialgate.adapters.file.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Value;
import io.trialgate.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableCellsTest {
    private static final Value CITIES = Value.from(List.of("Oslo", "St. John's"));

    private Folder folder;

    @BeforeEach
    void create(@TempDir Path path) {
        folder = new Folder(path);
    }

    /** A table of one row, in which these columns all hold the cell. */
    private Folder table(String cell, String... columns) throws IOException {
        String quoted = ",\"" + cell.replace("\"", "\"\"") + "\"";
        return folder.with(
                "a.csv", "question,response," + String.join(",", columns) + "\nq,a" + quoted.repeat(columns.length));
    }

    private Response response() throws IOException {
        return folder.recorded("{}", "cases: a.csv").get(0).recorded().get(0).response();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\"Oslo\", \"St. John's\"]",
                " ['Oslo', \"St. John's\"] ",
                "['Oslo', 'St. John\\'s',]",
                "['Oslo'\n \"St. John's\"]",
                "array(['Oslo', \"St. John's\"], dtype='<U10')",
                "[np.str_('Oslo'), np.str_(\"St.\\x20John's\")]"
            })
    void everySpellingOfAListIsRead(String cell) throws IOException {
        Case read = table(cell, "expected", "context", "tags", "bad", "retrieved")
                .live("cases: a.csv")
                .get(0);
        assertThat(List.of(read.expected(), read.context(), Value.from(read.tags()), Value.list(read.bad())))
                .containsOnly(CITIES);
        assertThat(response().retrieved()).isEqualTo(CITIES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                {'a': None, 'b': (True, False), 3: nan}     | {"a":null,"b":[true,false],"3":null}
                {'n': [ 1.  -2.5  1.e+02], 'm': [[1] [2]]}  | {"n":[1,-2.5,100],"m":[[1],[2]]}
                {'s': '\\U0001f600\\u200b\\\\n\\n$1'}       | {"s":"😀\\u200b\\\\n\\n$1"}
                {'t': array([7], dtype=int32), 'u': np.True_} | {"t":[7],"u":true}
                """)
    void pythonsValuesBecomeJsons(String cell, String json) throws Exception {
        assertThat(table(cell, "metadata").live("cases: a.csv").get(0).metadata())
                .isEqualTo(Json.parse(json));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[0, 1]", "[1 2]", "[0, 1)", "[]", "[blank]", "[1] See 'Hours'", "[{\"a\": 1}]", "{'a': 1}"})
    void whatMayBeOneAnswerStaysAsTyped(String cell) throws IOException {
        Case read =
                table(cell, "input", "expected", "output").live("cases: a.csv").get(0);
        assertThat(List.of(read.task().input(), read.expected(), response().output()))
                .containsOnly(Value.of(cell));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\"a\", \"b",
                "['a', 'b'",
                "['a', 'b'] and more",
                "['it's', 'b']",
                "['a', 'b' 'c']",
                "['a''b']",
                "['a' 'b' ... 'z']",
                "['C:\\docs']",
                "[“a”, “b”]",
                "[{'a': 1, 'a': 2}]",
                "[Document(page_content='a')]"
            })
    void aDamagedListIsNeverHalfRead(String cell) throws IOException {
        for (String field : List.of("expected", "retrieved")) {
            table(cell, field);
            assertThatThrownBy(this::response).hasMessageContaining("a.csv:2: " + field + ": this cell starts like");
        }
        assertThat(table(cell, "context").live("cases: a.csv").get(0).context()).isEqualTo(Value.of(cell));
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        table("['a', " + "[".repeat(100_000), "retrieved");
        assertThatThrownBy(this::response).hasMessageContaining("limit of 200 levels");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"role\": \"user\", \"content\": \"Hello\"}]",
                "[{'content': 'Hello', 'role': 'user'}]",
                "{\"messages\": [{\"role\": \"user\", \"content\": \"Hello\"}]}"
            })
    void anInputMayBeChatMessagesAndKeepsTheIdOfItsText(String cell) throws IOException {
        Case read = table(cell, "input").live("cases: a.csv").get(0);
        assertThat(read.task().input()).isEqualTo(Value.from(List.of(Map.of("role", "user", "content", "Hello"))));
        assertThat(read.id()).isEqualTo(Case.idFor(Value.of(cell)));
        table(cell.substring(0, cell.length() - 3), "input");
        assertThatThrownBy(() -> folder.live("cases: a.csv")).hasMessageContaining("a.csv:2: input:");
    }

    @Test
    void aConversationAsOutputIsGradedByItsLastReply() throws IOException {
        table("[{'role': 'user', 'content': 'Oslo or Bern?'}\n {'role': 'assistant', 'content': 'Bern.'}]", "output");
        assertThat(response().output()).isEqualTo(Value.of("Bern."));
    }

    @Test
    void aPointerReadsOnIntoAPythonObject() throws IOException {
        table("{'text': array(['Oslo', \"St. John's\"], dtype=object), 'start': array([3, 9])}", "answers");
        assertThat(folder.live("cases: a.csv\nmap: {expected: /answers/text}")
                        .get(0)
                        .expected())
                .isEqualTo(CITIES);
    }

    @Test
    void aDecimalCommaStaysAsTyped() throws IOException {
        assertThat(folder.with("a.csv", "id;input;expected\n1;Preis?;42,5\n").live("cases: a.csv"))
                .containsExactly(Case.of("1", "Preis?", "42,5"));
    }

    @Test
    void anotherToolsColumnIsSuggestedButNotRead() throws IOException {
        assertThat(table("b", "expected_output").live("cases: a.csv").get(0).expected())
                .isEqualTo(Value.MISSING);
        assertThat(folder.warnings)
                .singleElement()
                .asString()
                .endsWith("'expected: expected_output' in the suite's map");
    }
}
