package io.trialgate.runtime.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariantLabelsTest {
    @Test
    void textStandsAloneAndANumberIsNamed() {
        assertThat(labels("target.model", "small", "large")).containsExactly("small", "large");
        assertThat(labels("target.params.temperature", 0, 0.7)).containsExactly("temperature=0", "temperature=0.7");
    }

    @Test
    void ofWholeObjectsOnlyWhatTellsThemApartIsNamed() {
        assertThat(labels(
                        "target",
                        Map.of("type", "anthropic", "model", "a", "retries", 2),
                        Map.of("type", "openai", "model", "b", "retries", 2),
                        Map.of("type", "openai", "model", "b", "retries", 2, "params", Map.of("seed", 7))))
                .containsExactly("a", "b", "b, seed=7");
    }

    @Test
    void longTextsAreNamedWhereTheyDiffer() {
        String start = "You answer questions about\nour shop's orders, and you are always ";
        assertThat(labels("target.system", start + "kind.", start + "terse.", "Reply as a pirate would. " + start))
                .containsExactly("…kind.", "…terse.", "Reply as a pirate would. You…");
        assertThat(labels(
                        "target.messages",
                        List.of(Map.of("role", "user", "content", "Hi")),
                        List.of(Map.of("role", "user", "content", "Hello"))))
                .containsExactly("Hi", "Hello");
    }

    @Test
    void whatCannotBeToldApartIsNumbered() {
        assertThat(labels("suites.s.cases", "[withheld]", "[withheld]")).containsExactly("default #1", "default #2");
    }

    private static List<String> labels(String path, Object... values) {
        return VariantLabels.of(
                Stream.of(values).map(value -> Map.of(path, Value.from(value))).toList());
    }
}
