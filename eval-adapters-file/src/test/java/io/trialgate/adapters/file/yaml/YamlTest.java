package io.trialgate.adapters.file.yaml;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.value.Location;
import io.trialgate.domain.value.Spec;
import io.trialgate.ports.EvalReaderProvider;
import io.trialgate.ports.InvalidInputException;
import io.trialgate.ports.Loading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlTest {
    @TempDir
    Path folder;

    private Spec read(String text, String... overrides) throws IOException {
        Loading loading = Loading.defaults();
        EvalReaderProvider provider =
                loading.plugins().find(EvalReaderProvider.class, "yaml").orElseThrow();
        return loading.require(Spec.object(Map.of(), Location.NONE), provider::create)
                .read(Files.writeString(folder.resolve("eval.yaml"), text), List.of(overrides));
    }

    @Test
    void aDecimalNumberMayLackItsZeroOrHaveASign() throws IOException {
        assertThat(read("a: [.2, +.5, -.5, 1., +3, 1e3, .5E-1, ., .inf, 1.2.3, 00.5, +15550100]")
                        .get("a"))
                .hasToString("[0.2,0.5,-0.5,1,3,1000,0.05,\".\",\".inf\",\"1.2.3\",\"00.5\",\"+15550100\"]");
    }

    @Test
    void scalarsKeepTheirSpellingAndFieldsTheLineOfTheirKey() throws IOException {
        Spec spec = read("\uFEFFa: [007, 0x1F, NO, 1e3, true, ~, !!str 1]\r\nb:\r\n  c: 1.10\r\n");
        assertThat(spec.get("a")).hasToString("[\"007\",\"0x1F\",\"NO\",1000,true,null,\"1\"]");
        assertThat(spec.get("a").oneOrMany().get(3).text()).isEqualTo("1e3");
        assertThat(spec.get("b").location().line()).isEqualTo(2);
        assertThat(spec.get("b").get("c").text()).isEqualTo("1.10");
    }

    @Test
    void aliasesAndMergesWork() throws IOException {
        assertThat(read("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}").get("b")).hasToString("{\"x\":1,\"y\":3}");
    }

    @Test
    void jsonMayHaveTabsAndSurrogateEscapes() throws IOException {
        Spec field = read("{\n\t\"a\":\t\"\\ud83d\\ude00\"\n}").get("a");
        assertThat(field.text() + field.location().line()).isEqualTo("😀2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a: 1;a: 2|2: the key",
                "a: 1;---;b: 2|3: a second document",
                "a: !env X|1: unknown tag",
                "a: &a [*a]|1: the alias",
                "a:;\tb: 1|2: not valid YAML: a tab",
                "a: 1;b: \"x;c: 2|2: not valid YAML",
                "a: {{input}}|1: a key must be text",
                "a: b: c|1: not valid YAML: a ':'",
                "a: 1;b: \u0007x|2: not valid YAML"
            })
    void mistakesAreOneLine(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace(';', '\n')))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("eval.yaml:" + message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void nestingAndExpansionAreLimited() {
        assertThatThrownBy(() -> read("a: " + "[".repeat(5000))).hasMessageContaining("100 levels");
        String doubling = IntStream.range(0, 40)
                .mapToObj(i -> "k%s: &a%s [*a%s, *a%s]\n".formatted(i, i + 1, i, i))
                .collect(joining());
        assertThatThrownBy(() -> read("k: &a0 x\n" + doubling)).hasMessageContaining("500,000 values");
    }

    @Test
    void overridesFindItemsByIndexOrName() throws IOException {
        String eval = "suites: [{name: a}, {name: v1.2}]";
        Spec spec = read(eval, "suites.0.trials=3", "suites.v1.2.tags=[x]", "target.model=a=b");
        assertThat(spec)
                .hasToString(
                        "{\"suites\":[{\"name\":\"a\",\"trials\":3},{\"name\":\"v1.2\",\"tags\":[\"x\"]}],\"target\":{\"model\":\"a=b\"}}");
        assertThat(spec.get("target").get("model").location()).hasToString("--set");
        assertThatThrownBy(() -> read(eval, "suites.2.trials=3")).hasMessageStartingWith("--set: in a list of 2 items");
        assertThatThrownBy(() -> read(eval, "trials")).hasMessageContaining("path=value");
    }
}
