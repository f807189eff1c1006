package io.trialgate.domain.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonWriterTest {
    @ParameterizedTest
    @CsvSource({
        "-0.0, 0",
        "2.500, 2.5",
        "1E2, 100",
        "1e20, 100000000000000000000",
        "1e21, 1e+21",
        "-12e21, -1.2e+22",
        "0.000001, 0.000001",
        "0.00000015, 1.5e-7",
        "9007199254740993, 9007199254740993"
    })
    void spellsEachNumberOneWayWithAllItsDigits(String given, String canonical) {
        assertThat(Value.of(new BigDecimal(given))).hasToString(canonical);
    }

    @Test
    void sortsKeysByUtf16UnitsUnlessAskedNotTo() {
        Value object = Value.object()
                .put("ｚ", 1)
                .put("😀", 2)
                .put("a", 1.5)
                .put("B", Value.NULL)
                .build();
        assertThat(object).hasToString("{\"B\":null,\"a\":1.5,\"😀\":2,\"ｚ\":1}");
        assertThat(JsonWriter.asGiven().value(object)).hasToString("{\"ｚ\":1,\"😀\":2,\"a\":1.5,\"B\":null}");
    }

    @Test
    void escapesOnlyWhatItMust() {
        assertThat(Value.of("\"\\/\b\t\n\f\r\037 é万")).hasToString("\"\\\"\\\\/\\b\\t\\n\\f\\r\\u001f é万\"");
        assertThat(Value.of("\udc00x\ud800")).hasToString("\"\\udc00x\\ud800\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {2046, 2047, 2048})
    void keepsAPairWholeInLongText(int offset) {
        String text = "é".repeat(offset) + "😀!";
        assertThat(JsonWriter.canonical().value(text).toBytes()).isEqualTo(('"' + text + '"').getBytes(UTF_8));
    }

    @Test
    void writesLinesAndFingerprintsTheLast() {
        JsonWriter out = JsonWriter.canonical().value("forgotten").clear();
        out.beginObject()
                .field("a", Value.MISSING)
                .name("b")
                .beginList()
                .value(1)
                .value(true)
                .endList()
                .field("c", "d")
                .endObject()
                .newLine();
        int start = out.size();
        assertThat(out.value("x")).hasToString("{\"b\":[1,true],\"c\":\"d\"}\n\"x\"");
        assertThat(out.fingerprintFrom(start))
                .isEqualTo(Fingerprint.parse(Fingerprint.of(Value.of("x")).toString()))
                .isNotEqualTo(out.fingerprintFrom(0));
    }
}
