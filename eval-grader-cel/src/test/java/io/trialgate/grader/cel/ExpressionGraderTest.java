package io.trialgate.grader.cel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.domain.value.Spec;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionGraderTest {
    private static final String OUTPUT =
            "{\"total\": 2.5, \"count\": 2, \"note\": null, \"items\": [{\"n\": 1}, {\"n\": 2.0}]}";

    private static Grade grade(Spec spec, Object expected, Object output) throws InterruptedException {
        return ConfiguredGrader.of(spec)
                .grade(new GradingInput(
                        Case.of("q", expected), Response.of(output).withDetails(1.0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            PASS;  FAIL;  details == 1 && details >= 1 && details in [1, 2]
            PASS;  FAIL;  output.total < expected.limit && output.count == 2.0
            PASS;  FAIL;  output.total * output.count == 5 && output.total + 1 == 3.5
            PASS;  FAIL;  output.contains('total') && 'total' in output && output['count'] == 2
            PASS;  FAIL;  output.items.map(item, item.n) == [1, 2] && output.note == null
            PASS;  FAIL;  !has(output.gone) && !has(metadata.gone) && input.upperAscii() == 'Q'
            PASS;  FAIL;  output.matches('tot.l')
            PASS;  FAIL;  output.count / expected.limit > 0.6 && output.count / 2 == 1
            FAIL;  FAIL;  output.total / (output.count - 2) > 0
            FAIL;  PASS;  output.total > expected.limit
            FAIL;  FAIL;  output.gone == 1
            FAIL;  FAIL;  output.gone == expected.limit
            FAIL;  FAIL;  output.items[5].n == 1
            FAIL;  FAIL;  output.items.all(item, item.gone < expected.limit)
            FAIL;  FAIL;  output.note > expected.limit
            FAIL;  FAIL;  size(retrieved) == 0
            ERROR; ERROR; output.total == expected.gone
            ERROR; ERROR; expected.rows.all(row, row.gone == output.total)
            ERROR; ERROR; output.contains(context)
            ERROR; ERROR; output.total
            ERROR; ERROR; output.matches('(')
            """)
    void verdicts(Grade.Verdict plain, Grade.Verdict negated, String expression) throws InterruptedException {
        Map<String, Object> key = Map.of("limit", 3, "rows", List.of(Map.of("n", 1)));
        Grade grade = grade(Expressions.of(expression), key, OUTPUT);
        assertThat(grade.verdict()).as(grade.reason()).isEqualTo(plain);
        assertThat(grade.reason()).doesNotContain("threw");
        assertThat(grade(Expressions.of(expression).with("negate", true), key, OUTPUT)
                        .verdict())
                .isEqualTo(negated);
    }

    @Test
    void aMissingOrEmptyKeyIsAnErrorWhateverTheOutput() throws InterruptedException {
        Spec spec = Expressions.of("output.ok && expected.all(word, output.contains(word))");
        assertThat(grade(spec, null, "not JSON").verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade(spec, List.of(), "not JSON").verdict()).isEqualTo(Grade.Verdict.ERROR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            PASS; 5;    {"a": 5};    output.a == expected
            FAIL; 5;    {"a": 5};    output.a != expected
            PASS; 5.5;  {"a": 5};    expected > output.a
            PASS; TRUE; {"a": true}; output.a == expected
            PASS; 5;    {"a": "5"};  output.a == expected
            FAIL; five; {"a": 5};    output.a == expected
            FAIL; x;    [];          output.all(item, item > 0) && size(output) > 0
            PASS; x;    [1];         output.all(item, item > 0) && output.size() == 1
            """)
    void textIsReadAsWhatItIsUsedAs(Grade.Verdict verdict, String key, String output, String expression)
            throws InterruptedException {
        assertThat(grade(Expressions.of(expression), key, output).verdict()).isEqualTo(verdict);
    }

    @Test
    void anEmptyLiteralIsMeant() throws InterruptedException {
        Spec spec = Expressions.of("output.rows == expected").with("value", List.of());
        assertThat(grade(spec, null, "{\"rows\": []}").passed()).isTrue();
        assertThat(grade(spec, null, "{\"rows\": [1]}").verdict()).isEqualTo(Grade.Verdict.FAIL);
    }

    @Test
    void iterationsAreBounded() throws InterruptedException {
        Grade grade = grade(Expressions.of("output.all(a, output.all(b, a == b))"), null, Collections.nCopies(1100, 1));
        assertThat(grade.verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade.reason()).contains("iterations");
    }

    private static Map<String, Object> longOutput() {
        return Map.of("ids", IntStream.range(0, 30_000).boxed().toList(), "text", "a".repeat(100_000));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "output.ids.all(id, id in output.ids) || true",
                "output.ids.all(id, output.ids == output.ids)",
                "output.ids.all(id, size(output.ids + output.ids) > 0)",
                "output.ids.all(id, size(output.text + output.text) > 0)",
                "output.ids.all(id, !output.text.contains('b'))",
                "output.ids.all(id, output.text.upperAscii() != '')",
                "output.ids.all(id, math.greatest(output.ids) > 0)",
                "output.ids.all(id, size(output.text.split('')) > 0)",
                "output.text.replace('a', output.text) != ''",
                "output.text.split('').join(output.text) != ''",
                "output.text.matches('a{1000}a{1000}b')",
                "dyn(output.ids.map(id, output.ids))"
            })
    void workThatGrowsWithItsOperandsIsBounded(String expression) throws InterruptedException {
        Grade grade = grade(Expressions.of(expression), null, longOutput());
        assertThat(grade.verdict()).isEqualTo(Grade.Verdict.ERROR);
        assertThat(grade.reason()).contains("steps");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "output.ids.map(id, id + 1).filter(id, id > 0).size() == 30000",
                "output.ids.all(id, output.ids[id] < size(output.ids) && 'text' in output && output.ids != [])",
                "output.ids.all(id, output.text.startsWith('a') && output.text != 'b')"
            })
    void onePassOverALongListIsWithinTheBudget(String expression) throws InterruptedException {
        Grade grade = grade(Expressions.of(expression), null, longOutput());
        assertThat(grade.passed()).as(grade.reason()).isTrue();
    }

    @Test
    void aBadExpressionIsRefusedAtLoad() {
        assertThatThrownBy(() -> ConfiguredGrader.of(Expressions.of("outptu == 1")))
                .hasMessageContaining("did you mean 'output'");
        assertThatThrownBy(() -> ConfiguredGrader.of(Expressions.of("output ==")))
                .hasMessageContaining("near character");
        assertThatThrownBy(() -> ConfiguredGrader.of(Expressions.of("size(output)")))
                .hasMessageContaining("bool");
    }
}
