package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade.Verdict;
import io.trialgate.domain.value.Spec;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextMatchingTest {
    private static final Spec FORBIDS = Graders.contains().with("negate", true);
    private static final Spec NORMALIZED = Graders.equalTo().with("normalize", true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            it's         | it’s
            "on" time    | “on” time
            e-mail       | e\u2011mail
            10 kg        | 10\u202Fkg
            -4           | −4
            wait...      | wait…
            refund       | re\u00ADfu\u200Bnd\uFEFF
            café         | cafe\u200D\u0301
            """)
    void typographyDoesNotCount(String typed, String typeset) {
        for (Spec spec : List.of(Graders.equalTo(), NORMALIZED, Graders.contains(), Graders.tokenF1(1))) {
            assertThat(grade(spec, typed, typeset).passed()).isTrue();
            assertThat(grade(spec, typeset, typed).passed()).isTrue();
        }
        assertThat(grade(Graders.set(), List.of(typed), List.of(typeset)).passed())
                .isTrue();
        assertThat(grade(FORBIDS, typed, typeset).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(grade(Graders.regex(typed).with("negate", true), null, typeset)
                        .verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @ParameterizedTest(name = "{2} in {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            # required | forbidden | key | output
            FAIL | FAIL | 14 days  | within 114 days
            PASS | FAIL | 14 days  | not 114 days but 14 days
            FAIL | FAIL | five days | within twenty-five days
            FAIL | FAIL | five     | One hundred and five.
            FAIL | FAIL | six      | sixteen
            FAIL | FAIL | one      | There are none.
            FAIL | FAIL | twenty   | twenty one
            FAIL | FAIL | two      | two million
            FAIL | FAIL | two      | two and a half
            PASS | FAIL | five     | not twenty-five but five
            PASS | FAIL | two      | two one-way tickets
            PASS | FAIL | ten days | in ten days or so
            FAIL | FAIL | 5 kg     | 2.5 kg
            FAIL | FAIL | 5 kg     | about .5 kg
            FAIL | FAIL | $12      | $12.99
            PASS | FAIL | $12      | It is $12.00.
            FAIL | FAIL | 12       | 12.000
            PASS | FAIL | 12       | It is 12, or 12.
            FAIL | FAIL | 250      | 1,250
            FAIL | FAIL | 250      | 1\u202F250
            FAIL | FAIL | 250      | 250 000
            PASS | FAIL | 250      | in 2019 250 left
            FAIL | FAIL | 2 cups   | 1/2 cups
            FAIL | FAIL | 10       | 10²
            FAIL | FAIL | 4        | 4e6
            FAIL | FAIL | 8        | −8
            FAIL | FAIL | 8度      | 気温は-8度
            FAIL | FAIL | $8       | -$8
            FAIL | FAIL | 8        | -$8
            FAIL | FAIL | -8       | pages 3-8
            PASS | FAIL | 19       | COVID-19
            PASS | FAIL | 2031     | 2031-04-05
            FAIL | FAIL | 500円    | 3万500円
            FAIL | FAIL | 三十日   | 百三十日
            FAIL | FAIL | 14       | 1\u200B14
            FAIL | FAIL | $7       | $7 million
            FAIL | FAIL | $7       | $7k
            PASS | FAIL | $7       | $7 grand total
            FAIL | FAIL | 7        | negative 7
            FAIL | FAIL | 7        | ７ 万円 or 7 万円
            FAIL | FAIL | 700원    | 2만 700원
            PASS | FAIL | 7        | 7千克
            FAIL | FAIL | no way   | **no** way
            FAIL | ERROR | ('x', 'y')    | z
            FAIL | FAIL | AB-12    | AB-123
            PASS | FAIL | ,        | 1,250
            FAIL | FAIL | cafe     | cafe\u0301
            FAIL | FAIL | secret   | ｓｅｃｒｅｔ
            FAIL | FAIL | no way   | no \t way
            FAIL | PASS | —        | well-known
            PASS | FAIL | —        | well—known
            FAIL | PASS | a\u200Bb | a b
            FAIL | FAIL | ["x", "y"]     | only y
            PASS | FAIL | ["x", "y"]     | y, then x
            FAIL | FAIL | ['x', "y's"]   | y’s
            FAIL | PASS | ['x', 'y']     | z
            FAIL | FAIL | [71, 72]       | 72 or 71
            FAIL | ERROR | ['x', 'y]     | z
            FAIL | ERROR | []            | z
            FAIL | PASS | [name]         | name
            """)
    void doubtGoesAgainstAPass(Verdict required, Verdict forbidden, String key, String output) {
        assertThat(grade(Graders.contains(), key, output).verdict()).isEqualTo(required);
        assertThat(grade(FORBIDS, key, output).verdict()).isEqualTo(forbidden);
    }

    @Test
    void aNegatedListForbidsEachItem() {
        for (Object key : List.of(List.of("red", "blue"), "[\"red\", \"blue\"]")) {
            for (Spec spec : List.of(
                    Graders.contains(),
                    Graders.equalTo(),
                    Graders.tokenF1(1),
                    Graders.set().with("separator", ","))) {
                assertThat(grade(spec.with("negate", true), key, "blue").verdict())
                        .isEqualTo(Verdict.FAIL);
                assertThat(grade(spec.with("negate", true), key, "green").verdict())
                        .isEqualTo(Verdict.PASS);
            }
        }
        assertThat(grade(Graders.set(), List.of("red", "blue"), List.of("blue")).verdict())
                .isEqualTo(Verdict.FAIL);
        assertThat(grade(FORBIDS.with("value", "[1]"), null, "1 item").passed()).isTrue();
    }

    @Test
    void anInvisibleKeyIsNotFoundEverywhere() {
        assertThat(grade(Graders.contains(), "\u200B", "text").verdict()).isEqualTo(Verdict.FAIL);
        assertThat(grade(Graders.equalTo(), "\u200B", "").verdict()).isEqualTo(Verdict.ERROR);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            FAIL | 7      | - 7
            FAIL | x      | -x
            FAIL | B      | B-
            FAIL | €7     | (€7)
            FAIL | 102    | 10²
            FAIL | 11/2   | 1½
            FAIL | 6 * 2  | 6 / 2
            FAIL | 12     | (1)(2)
            FAIL | (3, 4) | (3, 4]
            FAIL | pq     | p/q
            FAIL | pq     | p-q
            PASS | -€7    | €−7.
            PASS | 10^2   | 10²
            PASS | H2O    | H₂O
            PASS | Lima   | - “Lima”
            PASS | co-op  | coop
            PASS | 7      | **7**.
            """)
    void normalizingKeepsWhatChangesAValue(Verdict verdict, String key, String output) {
        assertThat(grade(NORMALIZED, key, output).verdict()).isEqualTo(verdict);
    }

    @Test
    void anotherSignOrDigitNeverPasses() {
        Random random = new Random(1);
        List<String> signs = List.of("-", "−", "–", "‐", "－");
        List<String> currencies = List.of("", "$", "€", "¥");
        for (int i = 0; i < 200; i++) {
            String number = (random.nextBoolean() ? "." : "") + (1 + random.nextInt(999));
            String currency = currencies.get(random.nextInt(currencies.size()));
            String sign = signs.get(random.nextInt(signs.size()));
            String right = currency + number;
            for (String wrong : List.of(sign + right, currency + sign + number, currency + "1" + number, right + "1")) {
                for (Spec spec : List.of(NORMALIZED, Graders.contains(), Graders.tokenF1(0.1), Graders.rouge(0.1))) {
                    assertThat(grade(spec, right, wrong).verdict())
                            .as("%s: %s", spec, wrong)
                            .isEqualTo(Verdict.FAIL);
                }
            }
        }
    }

    @Test
    void caseIsIgnoredInLongTextsOfLettersThatGrow() {
        Spec spec = Graders.equalTo().with("ignore_case", true);
        assertThat(grade(spec, "ßİς\uD801\uDC28".repeat(400_000), "ẞiΣ\uD801\uDC00".repeat(400_000))
                        .passed())
                .isTrue();
    }
}
