package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.value.Spec;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextGradersTest {
    @Test
    void equalTo() {
        check(Graders.equalTo(), """
                pass  | 'Lima'          | ¶ Lima¶
                fail  | 'Lima'          | lima
                fail  | 'C'             | A, C | 'normalize': true
                fail  | 'C'             | A C | 'normalize': true
                pass  | 'cat'           | 'A cat.' | 'normalize': true
                error | '[bad, evil]'   | bad | 'negate': true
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
    void whatIsForbiddenIsFoundBehindEscapes() {
        String escaped = "{\"t\": \"\\u8fd4\\u91d1\"}";
        assertThat(Grading.grade(Graders.contains().with("negate", true), "返金", escaped)
                        .passed())
                .isFalse();
        assertThat(Grading.grade(Graders.regex("返金").with("negate", true), null, escaped)
                        .passed())
                .isFalse();
        assertThat(Grading.grade(Graders.contains().with("negate", true), "say \"yes\"", Map.of("t", "say \"yes\""))
                        .passed())
                .isFalse();
        assertThat(Grading.grade(Graders.contains().with("negate", true), "other", escaped)
                        .passed())
                .isTrue();
    }

    @Test
    void aNegatedGraderReadsWhatItForbidsOrSaysThatItCannot() {
        Spec near = Spec.type("levenshtein").with("max_distance", 1).with("negate", true);
        assertThat(Grading.grade(near, "[\"bad\", \"evil\"]", "bad").passed()).isFalse();
        check(Spec.type("set").with("item_key", "sku"), "unreadable | ['x'] | [{'SKU': 'x'}]");
        check(Spec.type("tool_calls").with("actual", "/output"), """
                error | [{'name': 'refund'}] | [] | 'only': ['refnd']
                pass  | [{'name': 'orders'}] | [] | 'only': ['order']
                pass  | [{'name': 'get_x'}] | [] | 'only': ['set_x']
                """);
    }

    @Test
    void regex() {
        check(Graders.regex("\\d+(?= kg)"), "pass | null | 12 kg\nfail | null | 12 g");
        assertThat(Grading.refusal(Graders.regex("[a"))).contains("not a regular expression");
    }
}
