package io.trialgate.grader.deterministic;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Case;
import io.trialgate.domain.Grade;
import io.trialgate.domain.Response;
import io.trialgate.support.grading.ConfiguredGrader;
import io.trialgate.support.grading.GradingInput;
import io.trialgate.support.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlternativesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
   {'a': ['x', 'y']}                       | {'a': 'y'}                  | PASS
   {'a': ['x', 'y']}                       | {'a': 'Y'}                  | FAIL
   {'a': ['x', 'y']}                       | {'a': ['x', 'y']}           | FAIL
   {'a': ['x']}                            | {}                          | FAIL
   {'a': ['x', '']}                        | {}                          | PASS
   {'a': ['x', '']}                        | {'a': 'z'}                  | FAIL
   {'a': ['x', '']}                        | {'a': null}                 | FAIL
   {'a': ['x', '']}                        | {'a': ''}                   | PASS
            {'a': [5, '']}                          | {'a': ''}                   | FAIL
            {'a': [[1], '']}                        | {'a': ''}                   | FAIL
            {'a': ['', null]}                       | {'a': null}                 | PASS
   {'a': ['x', '']}                        | {'b': 'x'}                  | FAIL
   {'a': ['']}                             | 'not JSON'                  | FAIL
   {}                                      | {'a': 1}                    | FAIL
   {'a': [5.0]}                            | {'a': 5}                    | PASS
   {'a': [5]}                              | {'a': '5'}                  | FAIL
   {'a': [1]}                              | {'a': true}                 | FAIL
   {'a': [9007199254740993]}               | {'a': 9007199254740992}     | FAIL
   {'a': [[1, 2], [3]]}                    | {'a': [1, 2]}               | PASS
   {'a': [[1, 2], [3]]}                    | {'a': [2, 1]}               | FAIL
   {'a': [[]]}                             | {'a': 'x'}                  | FAIL
   {'a': [{'b': [1, 2], 'c': ['', 3]}]}    | {'a': {'b': 2}}             | PASS
   {'a': [{'b': [1, 2], 'c': ['', 3]}]}    | {'a': {'b': 2, 'd': 1}}     | FAIL
   {'a': [{'c': ['', 3]}]}                 | {'a': 3}                    | FAIL
   {'a': [[{'b': [1, 2]}, {'b': [3]}]]}    | {'a': [{'b': 2}, {'b': 3}]} | PASS
   {'a': [{'b': 1, 'c': [2]}]}             | {'a': {'b': 1, 'c': [2]}}   | PASS
   {'a': [{'b': 1, 'c': [2]}]}             | {'a': {'b': 1, 'c': 2}}     | FAIL
   {'a': 'x'}                              | {'a': 'x'}                  | ERROR
   {'a': []}                               | {}                          | ERROR
   """)
    void argumentsAreEachOneOfTheAllowedValues(String allowed, String given, Grade.Verdict verdict) throws Exception {
        assertThat(grade("[" + call(allowed) + "]", call(given)).verdict()).isEqualTo(verdict);
        assertThat(grade("[{'f': " + allowed + "}]", call(given)).verdict()).isEqualTo(verdict);
    }

    @Test
    void aLooseExpectationDoesNotUseUpTheCallThatAStrictOneNeeds() throws Exception {
        String key = "[" + call("{'a': [1, 2]}") + ", " + call("{'a': [1]}") + "]";
        assertThat(grade(key, call("{'a': 1}"), call("{'a': 2}")).passed()).isTrue();
        assertThat(grade(key, call("{'a': 2}"), call("{'a': 2}")).passed()).isFalse();
        assertThat(grade(key, call("{'a': 1}")).passed()).isFalse();
        assertThat(grade(key, call("{'a': 1}"), call("{'a': 2}"), call("{'a': 1}"))
                        .passed())
                .isFalse();
    }

    @Test
    void theReasonNamesTheArgumentAndWhatWasAllowed() throws Exception {
        assertThat(grade("[{'f': {'a': [1], 'town': ['Graz', 'Wien']}}]", call("{'a': 1, 'town': 'Linz'}"))
                        .reason())
                .isEqualTo("the arguments of f differ, at /town: expected one of \"Graz\", \"Wien\", found \"Linz\"");
    }

    @Test
    void anArgumentWithoutItsListIsNamed() throws Exception {
        assertThat(grade("[{'f': {'town': 'Graz'}}]", call("{'town': 'Graz'}")).reason())
                .contains("a list of allowed values for \"town\"");
    }

    private static String call(String arguments) {
        return "{'name': 'f', 'arguments': " + arguments + "}";
    }

    private static Grade grade(String key, String... calls) throws Exception {
        return ConfiguredGrader.of(Graders.toolCalls().withAlternatives().with("actual", "/output"))
                .grade(new GradingInput(
                        Case.of("q", Json.parse(key.replace('\'', '"'))),
                        Response.of(("[" + String.join(", ", calls) + "]").replace('\'', '"'))));
    }
}
