package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
    void aGroupedNumberIsNotReadAsItsLastGroup() {
        for (String text : List.of("1,20,000", "120\u202F000", "120\u00A0000 €", "$120\\,000$", "120,\\!000")) {
            assertThat(grade(Graders.number(), 0, text).reason()).as(text).isEqualTo("expected 0, found 120000");
        }
        assertThat(grade(Graders.number(), 30, "10,20,30").passed()).isTrue();
        assertThat(grade(Graders.number(), -3, "5\u00A0-3").passed()).isTrue();
    }

    @Test
    void aSpreadsheetsErrorIsNoAnswerKey() {
        check(Graders.number(), "error | '#DIV/0!' | 0\nerror | '#N/A' | 0\npass | '#### 0' | 0");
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

    @Test
    void number() {
        check(Graders.number(), """
                fail       | 17          | 317
                fail       | 8           | -8
                pass       | -8          | It fell by -$8.
                pass       | -8          | 答えは－８です
                pass       | 9           | pages 4–9
                pass       | 19          | COVID-19
                pass       | 7           | 5%-7%
                pass       | 0.5         | about .5
                pass       | 5           | so...5
                pass       | 1234567.5   | €1,234,567.50, I think
                pass       | 1200        | １，２００円
                pass       | 1200        | \\boxed{1{,}200}
                pass       | 3           | 1,2,3
                pass       | 2345        | 1,2345
                pass       | 0.0015      | 1.5e-3
                pass       | 125000000   | 1億2千500万
                pass       | 120003456   | 1億2,000万3456人
                pass       | 15000       | 1.5万
                pass       | 3e12        | 3万亿
                pass       | 5           | 5千克
                pass       | 12          | 12 m²
                pass       | 42          | ٤٢
                pass       | 0.75        | 3/4
                fail       | '1/2'       | 3/2
                pass       | 2020        | on 3/4/2020
                pass       | '2 + 2 = 4' | 4.0
                pass       | [1, 2]      | 1
                pass       | 0.7         | 0.8 | 'tolerance': 0.1
                fail       | 0.7         | 0.8001 | 'tolerance': 0.1
                pass       | -200        | -202 | 'relative_tolerance': 0.01
                unreadable | 5           | five
                unreadable | 0           | 1/0
                error      | 'five'      | five
                """);
        assertThat(grade(Graders.number(), 1, "1".repeat(1_000_000)).reason()).contains("no number");
        assertThat(grade(Graders.number(), 7, "1,".repeat(100_000) + "7").passed())
                .isTrue();
    }

    @Test
    void choice() {
        check(Graders.choice(), """
                pass       | 'B'        | **Answer:** (b)
                pass       | 'B'        | **Final answer**:¶¶$\\boxed{\\text{B}}$
                pass       | 'B'        | The answer is: option B, a mammal.
                pass       | 'B'        | The answer is B and I am sure.
                pass       | 'A'        | The answer is A because it floats.
                pass       | '(B)'      | b.
                pass       | 'B'        | B) Lisbon
                pass       | 'B'        | {'answer': 'B'}
                pass       | 'B'        | answer：Ｂ
                fail       | 'B'        | Answer: B. No, the answer is C
                unreadable | 'B'        | Answer: Both
                unreadable | 'B'        | Answer: B or C
                unreadable | 'B'        | Answer: B, C
                unreadable | 'B'        | Answer: (B) and (C).
                unreadable | 'B'        | The answer is not B
                unreadable | 'A'        | The answer is a mystery
                unreadable | 'I'        | Answer: I cannot say
                unreadable | 'A'        | A. red¶B. blue
                pass       | 'yes'      | Answer: Yes, it is.
                fail       | 'yes'      | No.
                unreadable | 1          | Answer: 1.5
                pass       | 'not sure' | Answer: Not sure.
                fail       | 'New'      | Answer: New York | 'choices': ['New', 'New York']
                unreadable | 'A'        | Answer: E | 'choices': ['A', 'B']
                error      | 'E'        | Answer: E | 'choices': ['A', 'B']
                """);
    }
}
