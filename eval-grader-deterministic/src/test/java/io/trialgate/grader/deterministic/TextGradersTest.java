package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextGradersTest {
    @Test
    void equalTo() {
        check(Graders.equalTo(), """
                pass  | 'Lima'          | ¶ Lima¶
                fail  | 'Lima'          | lima
                pass  | 'Straße'        | STRASSE | 'ignore_case': true
                pass  | 'n\\u0303'      | ñ
                pass  | ['UK', 'Wales'] | Wales
                fail  | '010'           | 10
                pass  | 10              | 10
                pass  | 10              | {'n': 10.0} | 'actual': '/output/n'
                pass  | 'The  Hague'    | hague! | 'normalize': true
                fail  | '-5'            | 5      | 'normalize': true
                fail  | '1.5'           | 15     | 'normalize': true
                fail  | 'A'             | the    | 'normalize': true
                fail  | '?'             |        | 'normalize': true
                error | ['a', '']       | a
                error | []              | a
                error | null            | a
                """);
    }

    @Test
    void aLongTextIsShownAroundItsFirstDifference() {
        String same = "😀 word ".repeat(500);
        assertThat(grade(Graders.equalTo(), same + "left" + same, same + "right" + same)
                        .reason())
                .contains("at character 3501", "word left", "word right")
                .hasSizeLessThan(200);
    }

    @Test
    void everyKindOfSpaceIsTrimmed() {
        assertThat(grade(Graders.equalTo(), "Oslo", "\u00A0Oslo\u202F\u3000").passed())
                .isTrue();
    }

    @Test
    void contains() {
        check(Graders.contains(), """
                pass  | ['x', 'y']  | y and x
                fail  | ['x', 'y']  | z
                pass  | ['x', 'y']  | y | 'any': true
                fail  | ['x', 'y']  | z | 'any': true
                pass  | 'οδος'      | ΟΔΟΣΤΡΩΜΑ | 'ignore_case': true
                pass  | 'n\\u0303'  | año
                error | ['x', null] | x | 'any': true
                error | {}          | {}
                """);
    }

    @Test
    void regex() {
        check(Graders.regex("\\d+(?= kg)"), "pass | null | 12 kg\nfail | null | 12 g");
        assertThat(Grading.refusal(Graders.regex("[a"))).contains("not a regular expression");
    }
}
