package io.trialgate.domain.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTest {
    @Test
    void isEqualAsJson() {
        assertThat(Value.object().put("a", 1).put("b", "x").build())
                .isEqualTo(Value.object().put("b", "x").put("a", 1.0).build())
                .hasSameHashCodeAs(Value.from(Map.of("a", 1.0, "b", "x")));
        assertThat(Value.of("1")).isNotEqualTo(Value.of(1));
        assertThat(Value.of("null")).isNotEqualTo(Value.NULL);
        assertThat(Value.of(9007199254740993L)).isNotEqualTo(Value.of(9007199254740992L));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 17, 40})
    void aRepeatedKeyKeepsItsPlace(int size) {
        Value.Builder builder = Value.object();
        IntStream.range(0, size).forEach(i -> builder.put("k" + i, i));
        Value object = builder.put("k0", "again").put("left out", Value.MISSING).build();
        assertThat(object.fields().keySet()).hasSize(size).first().isEqualTo("k0");
        assertThat(object.get("k0").text()).isEqualTo("again");
        IntStream.range(1, size).forEach(i -> assertThat(object.get("k" + i)).isEqualTo(Value.of(i)));
        assertThat(builder.size()).isZero();
    }

    @Test
    void readsAsText() {
        assertThat(Stream.of(
                                Value.of(new BigDecimal("1.10")),
                                Value.MISSING,
                                Value.TRUE,
                                Value.from(List.of("a", 1)),
                                Value.of(new BigDecimal("1e999")))
                        .map(Value::text))
                .containsExactly("1.10", "", "true", "[\"a\",1]", "1e+999");
        assertThat(Value.NULL.oneOrMany()).isEmpty();
        assertThat(Value.TRUE.oneOrMany()).containsExactly(Value.TRUE);
    }

    @Test
    void refusesWhatIsNotJson() {
        assertThatThrownBy(() -> Value.from(new Object())).hasMessageContaining("io.trialgate:eval-support");
        assertThatThrownBy(() -> Value.of(Double.NaN)).hasMessageContaining("NaN");
    }

    @ParameterizedTest
    @CsvSource({
        "/a~1b/0, x",
        "/a~1b/1, ''",
        "/a~1b/-1, ''",
        "/a~1b/first, ''",
        "/~01, tilde",
        "/, empty",
        "/7, seven",
        "/7/deeper, ''"
    })
    void followsPointers(String pointer, String found) {
        assertThat(Value.from(Map.of("a/b", List.of("x"), "~1", "tilde", "", "empty", "7", "seven"))
                        .at(pointer)
                        .text())
                .isEqualTo(found);
        assertThat(Pointer.parse(pointer)).hasToString(pointer);
    }

    @Test
    void aPointerIsEmptyOrStartsWithASlash() {
        assertThat(Pointer.parse("").child("a/b")).isEqualTo(Pointer.parse("/a~1b"));
        assertThatThrownBy(() -> Pointer.parse("a")).hasMessageContaining("starts with '/'");
    }
}
