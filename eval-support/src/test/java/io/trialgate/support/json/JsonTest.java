package io.trialgate.support.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Value;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    @Test
    void aCodeBlockLosesItsLanguage() {
        assertThat(Json.unfenced("```sql\nDROP TABLE t\n```").strip()).isEqualTo("DROP TABLE t");
        assertThat(Json.unfenced("```\nyes\n```").strip()).isEqualTo("yes");
    }

    @Test
    void keepsNumbersExactAndKeysInOrder() throws Exception {
        String text = "{\"z\":9007199254740993,\"a\":[1.10,null,true,\"é\"]}";
        assertThat(Json.write(Json.parse(text))).isEqualTo(text);
        assertThat(Json.parse(text.getBytes(UTF_8))).isEqualTo(Json.parse(text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "' '|it is empty",
                "{} 1|more text",
                "{\"a\":1,\"a\":2}|is repeated",
                "[1,|ends before",
                "1e999999999|too large",
                "1e99999999999|too large",
                "NaN|NaN"
            })
    void refusesWithACause(String text, String cause) {
        assertThatThrownBy(() -> Json.parse(text))
                .isInstanceOf(Json.MalformedException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("`");
    }

    @Test
    void limitsDepthAndParts() {
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).hasMessageContaining("200");
        assertThatThrownBy(() -> Json.parse("[1,2,3]".getBytes(UTF_8), 0, 7, 3)).hasMessageContaining("3 values");
    }

    @Test
    void streamsValuesWithTheirLines() throws Exception {
        JsonStream json = new JsonStream(new StringReader("{\"a\": [[1]],\n\"b\": {\"c\": 2}}"));
        json.next();
        json.next();
        assertThat(json.atList()).isTrue();
        json.skip();
        json.next();
        assertThat(json.key() + json.line() + json.read(10)).isEqualTo("b2{\"c\":2}");
        assertThat(json.next()).isFalse();
    }

    @Test
    void recordsStandOneOnEachLine() throws Json.MalformedException {
        List<Value> read = new ArrayList<>();
        Json.parseRecords("[1]\n[2]\n".getBytes(UTF_8), read::add);
        assertThat(read).containsExactly(Json.parse("[1]"), Json.parse("[2]"));
        for (String lines : List.of("[1] [2]\n", "[1]\n\n[2]\n", "[1,\n2]\n", "[1]\n[\n")) {
            assertThatThrownBy(() -> Json.parseRecords(lines.getBytes(UTF_8), read::add))
                    .isInstanceOf(Json.MalformedException.class);
        }
    }
}
