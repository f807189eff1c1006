package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Grade;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class NumberGraderTest {
    /** Checks rows of {@code value | text | text…}, with each text as an output and as a key. "none" is no value. */
    private static void reads(String table) {
        List<String> wrong = new ArrayList<>();
        table.lines().map(row -> List.of(row.split(" +\\| "))).forEach(row -> {
            for (String cell : row.subList(1, row.size())) {
                String text = cell.replace('¶', '\n');
                String value = row.get(0).equals("none") ? "1" : row.get(0);
                Grade asOutput = grade(Graders.number(), value, text);
                Grade asKey = grade(Graders.number(), text, value);
                boolean right = row.get(0).equals("none")
                        ? asOutput.reason().contains("no single plain number")
                                && asKey.reason().contains("unusable")
                        : asOutput.passed() && asKey.passed();
                if (!right) {
                    wrong.add("\n" + cell + " is " + row.get(0) + ", but: " + asOutput.reason());
                }
            }
        });
        assertThat(wrong).isEmpty();
    }

    @Test
    void decimals() {
        reads("""
                1250   | $1,250.00 | １，２５０円 | 1{,}250 | 1.25e3 | 1\u202F250 | $1\\,250$ | 1,\\!250 | ١٢٥٠ | Rs.1250 | USD1250
                120000 | 1,20,000 | 120\u00A0000 €
                0.5    | about .5 | (0.5) | $(0.5)$ | +0.5 | ~0.5 | **0.5** | _0.5_ | <b>0.5</b> | 0.5% | 0.5\\% | {"p": 0.5}
                5      | so...5 | It is 5! | I get [5]. | the result—5 | In 2020, 5 people came | Step 2: 5 | x -> 5 | a 5-year plan
                5      | It rose from 3 to 5. | He ran 5 times a week | We have:¶- 5 apples | 2 + 3 = 5 | $<<2+3=5>>5 | x = 5
                5      | Thus 2x = 10 and x = 5. | #### 5 | y = 2x + 1 = 5 | $5/day | It is 5, I think | the 5th | コーヒー5杯
                none   | 42,5 | 1.234,56 | 1 250 | It is 1 250 | 1'250 | 1,2345 | 0,125 | 1,2,3 | five | 1e99999
                """);
    }

    @Test
    void fractionsAndPowersOfTen() {
        reads("""
                0.75   | 3/4 | 3 / 4 | \\frac{3}{4} | So it is $\\dfrac{3}{4}$. | \\tfrac34 | \\frac 3{4} | ¾ | 4分の3 | 四分之三 | 4분의 3
                -0.75  | -\\frac{3}{4} | \\frac{-3}{4} | \\frac{3}{-4} | -3/4 | $-\\frac34$
                2.5    | 2 1/2 | 2½ | 2\\frac{1}{2} | 2 \\frac12 cups | 2 and 1/2
                1/6    | 0.1\\overline{6} | \\frac{2}{12}
                4/3    | 1.\\overline{3} | 1⅓
                300000 | 3 \\times 10^{5} | 3×10⁵ | 3 x 10^5 m/s | 3*10**5 | 3 \\cdot 10^5 | 3 × 10<sup>5</sup>
                0.001  | 10^{-3} | 10⁻³ | 1 × 10^(-3) | 1E−3
                none   | 1/0 | 2\\frac{3}{2} | 2^5 | 5² | 10^{2.5} | 10^{10^{2}} | 0.333... | 0.(3) | 0.\\dot{3} | 0.3̅ | 1/2/3
                none   | 2 and a half | 2 and a quarter | 2 thirds | 2時間半 | 3割 | 5‰
                """);
    }

    @Test
    void scales() {
        reads("""
                3200000 | $3.2 million | 3.2M | $3.2m | $3.2 MM | **3.2** million | 3.2\\text{ million} | 32 lakh | 0.32 crore
                3200000 | 320万 | 320 万円です | 320만 원 | 3,200千円 | 3.2百万 | 三百二十万円です | \\boxed{3.2} million | 3.2-million
                5e9     | 5bn | 5 Billion | $5B | 50億 | 50억 | 5 thousand million
                25000   | 25k | 2万五千円です | 2万5千 | 2만 5천 | 2.5万 | 二万五千 | 答案是两万五千元。
                125000000 | 1億2千500万 | 1億2,500万人 | 1억 2500만
                3e12    | 3万亿 | 3兆
                105     | 一百零五
                5       | 5千克 | 5m | 5 K | 5조각 | 5です。一般的な値です。 | 5個で十分です。
                none    | 1万5 | 3万4万 | 三四 | 2만 오천 | 5 (in millions) | 1 million 200 thousand | 5m users | 5 mil | 3.2 M
                """);
    }

    @Test
    void signs() {
        reads("""
                -8   | -8 | −8 | –8 | It fell by -$8. | $-8 | 答えは－８です | negative 8 | minus $8 | マイナス8 | ▲8 | 负8 | 영하 8도
                -8   | x = - 8 | $(8) | -**8** | (-8) | -USD 8 | \\boxed{-8} | -\\boxed{8} | Answer: -8 | -\\$8
                none | ±8 | \\pm 8 | 8 ± 1 | +/-8 | plus or minus 8 | ($8) | (1,200) | - 8 | It is —8 | --8 | 8- | -(8)
                none | 10 minus 8 | 10 apples minus 8 | 8 degrees below zero | 答えはー8
                """);
    }

    @Test
    void unitsAndCitationsAreNotTheAnswer() {
        reads("""
                36   | 36 cm^2 | 36 m² | 36cm2 | 36㎡ | The area is 36 \\text{ cm}^2. | 36\\,\\mathrm{m/s^2} | 36 s^{-1} | 36^\\circ
                36   | 36 kg of CO2 | 36 g of H₂O | It made $36 in Q3. | 36 COVID-19 cases | 36°C | 36 square units² | 36kg
                36   | It is 36 [2]. | It is 36.[1][2] | It is 36 people [1, 4]. | It is 36.² | 36[^1]¶¶[^1]: Census of 2020
                36   | 36【4:0†a】 | It is 36 (Lee et al., 2019). | 36 (see page 12) | 36, says https://example.com/a/7 | 36 [doc2]
                36   | It is 36 [1].¶[1] Census: 2020
                18   | The answer is Figure 18. | Figure 18 | The figure is 18
                none | There are 12, see Figure 18. | There are 12, Fig. 18 | It is 12 by equation (18) | 12, as in Table 18
                none | CO2 | COVID-19 | It is Oslo [3]. | Of 3 cells, it is B2 | x^2
                """);
    }

    @Test
    void aPartOfSomethingElseIsNoNumber() {
        reads("""
                none | 3\\sqrt{5} | √5 | sqrt(5) | the square root of 5 | 2\\pi | 2π | 2 pi | \\frac{\\pi}{2} | \\frac{1}{x} | π/2
                none | 2x | 2xy | x + 5 | x-5 | 5 - x | 3 + 4i | 2 * 3 | 3 x 4 | 2(x+1) | f(5) | \\log_2 8 | 1011_2 | 5 squared
                none | x < 5 | x \\le 5 | It is not 5 | x + y = 5 | \\frac{1+\\sqrt{5}}{2} | \\binom{5}{2} | \\sqrt[3]{x} | 2e
                none | 3:45 | at 5 pm | 5 a.m. | 3 : 4 | 3/4/2020 | 2020-03-04 | on May 5, 2020 | 5 May | 2020年3月4日 | 1.2.3 | v1.2
                none | 2 hours and 30 minutes | 5 ft 3 in | 3時30分 | 3 out of 4 | 20% of 50 | #DIV/0! | #N/A
                none | (3, 4) | [3, 4] | (5, \\infty) | It is 3 or 4 | between 3 and 4 | 3-5 | It takes 3–5 days | 5%-7% | 3〜5個
                none | It costs $5-$7. | The sum is 1 + 2 + ... + 10 | the width + 5
                none | so x = 2 or x = 3 | x = 2, y = 3 | \\begin{pmatrix} 1 \\\\ 2 \\end{pmatrix}
                none | With 5 sides we get 3\\sqrt{2} | With 5 sides, the area is \\pi | With 5 gone, the rest is three.
                """);
    }

    @Test
    void aStatedAnswerOutranksLaterRemarks() {
        reads("""
                42   | \\boxed{42}¶That took 3 steps. | <answer>42</answer> after 3 tries | The answer is 42. Check: 42 / 6 = 7
                42   | The answer is 42 because 6 × 7 | The answer is 42, not 36. | **Answer:** 42 eggs (6 boxes) | 答えは42です。3回確かめました。 | \\boxed{x = 42}
                42   | \\boxed{5} is too low. So \\boxed{42} | The answer is 5. Wait, I get 42. | <think>\\boxed{5}</think>It is 42.
                42   | Answer: 6 boxes are on each of the shelves. That makes 42. | Answer: 3 + 3 = 6. Then 6 × 7 = 42
                42   | Answer:¶1. Multiply.¶2. Get 42 | Answer: 42. A common wrong answer is 36. | It is 42. I hope this answer is helpful.
                42   | \\boxed{\\textbf{(C) }42} | \\boxed{42 \\text{ cm}^2} | Final Answer: The final answer is $42$. I hope it is correct.
                none | \\boxed{2} or \\boxed{3} | \\boxed{2, 3} | \\boxed{5!} | \\boxed{x} in 5 steps | So 5, and \\boxed{5 | \\boxed{2}\\pi
                none | The answer is 3\\sqrt{2}. It took 5 steps. | We had 5. The answer is unknown. | \\boxed{2x + 3y = 6}
                """);
    }

    @Test
    void aCountBeforeANounIsRead() {
        reads("""
                64   | He ate 64 M&M's. | 64 T-shirts | They took 64 x-rays. | 64 great grand-children | 64 grand pianos | 64 log cabins
                64   | There are 64 fifth graders. | 64 half-gallon jugs | It is $64 for one. | R$ 64 | f(2) = 64 | He needs at least 64 boxes.
                64   | So 8 × 8 = 64 miles in 3 hours. | It is 60 + 4 = $64 for the 2 shirts. | He has 64$ left. | 64 dozens of eggs
                -3e6 | $(3) million | neg 3 million
                none | 64 grand-standing million | 64 pi radians | 64 bil | Sales (in millions): 64 | \\boxed{64 - a} | USD (64)
                """);
    }

    @Test
    void aNumberThatIsDeniedComparedOrQuotedIsNoAnswer() {
        reads("""
                none | It can’t be 64. | It is less than 64. | 64 or more | >64 | 64 is wrong. | Is it 64? | It is 70 instead of 64.
                none | It is 70, up from 64. | twice 64 | 64ではありません。 | 64未満です | 大于64 | 64的一半 | 64가 아닙니다. | 7 remainder 64
                none | I doubt the answer is 64. | <think>So far I get 64 | The answer is 64. No wait, seventy. | {"sum": 70, "steps": 64}
                none | The answer is unknown, though 64 were sold. | Answer: 70 pears for 64 people
                64   | The answer is 64 when there are 3 | {"answer": "64", "confidence": 0.9} | The answer is 64. We wait 3 minutes.
                64   | 答えは64個です（3人分）。 | So 64 are not red. | Answer: 8 pears for 8 people. That makes 64.
                """);
    }

    @Test
    void keysAndTolerances() {
        check(Graders.number(), """
                fail  | 17          | 317
                unreadable | 3      | The answer is 17.¶¶Actually, this took 3 steps.
                pass  | 18          | The answer is 17. Wait, 6 × 3 = 18 apples.
                unreadable | 42     | The total is not equal to 42.
                unreadable | 42     | I do not think it is 42.
                pass  | 18          | The answer is 17. Actually, she earns $18.
                unreadable | 42     | ```json¶{'total': 17, 'confidence': 42}¶```
                pass  | 9           | pages 4–9
                error | 'pages 4-9' | 9
                pass  | [1, 2]      | 1
                pass  | 0.7         | 0.8 | 'tolerance': 0.1
                fail  | 0.7         | 0.8001 | 'tolerance': 0.1
                pass  | -200        | -202 | 'relative_tolerance': 0.01
                unreadable | 5      | five
                """);
    }

    @Test
    void longTextsAreRead() {
        for (String part : List.of("1", "1,", "万1", "\\boxed{", "-", "[1]", "(", "answer: ", "\\text{", "一", "1 ")) {
            assertThat(grade(Graders.number(), 7, part.repeat(20_000)).reason())
                    .as(part)
                    .startsWith("expected 7");
            assertThat(grade(Graders.number(), 7, part.repeat(20_000) + "\nAnswer: 7")
                            .passed())
                    .as(part)
                    .isTrue();
        }
    }

    @Test
    void changingTheValueSignOrScaleNeverPasses() {
        record Notation(String unit, IntFunction<String> write) {}
        List<Notation> notations = List.of(
                new Notation("1", n -> String.format(Locale.ROOT, "%,d", n)),
                new Notation("1", n -> n + " \\text{ cm}^2"),
                new Notation("0.01", n -> BigDecimal.valueOf(n, 2).toPlainString()),
                new Notation("0.125", n -> "\\frac{" + n + "}{8}"),
                new Notation("0.25", n -> n + "/4"),
                new Notation("0.25", n -> n % 4 == 0 ? "" + n / 4 : n / 4 + " " + n % 4 + "/4"),
                new Notation("0.2", n -> "5分の" + n),
                new Notation("1e5", n -> n + " \\times 10^{5}"),
                new Notation("1e-3", n -> n + "×10⁻³"),
                new Notation("1e7", n -> n + "e7"),
                new Notation("1e3", n -> n + "k"),
                new Notation("1e6", n -> "$" + n + " million"),
                new Notation("1e9", n -> n + "bn"),
                new Notation("1e5", n -> n + " lakh"),
                new Notation("1e4", n -> n + "万円"),
                new Notation("1e8", n -> n + "억 원"),
                new Notation("1e3", n -> n / 10 + "万" + (n % 10 == 0 ? "" : "一二三四五六七八九".charAt(n % 10 - 1) + "千")));
        List<String> signs = List.of("", "", "", "+", "-", "−", "–", "negative ", "マイナス", "▲");
        List<String> frames =
                List.of("%s", "So it is %s.", "\\boxed{%s}, in 2 steps", "Answer: **%s** [3]", "答えは%sです。");
        Random random = new Random(14);
        for (int i = 0; i < 3000; i++) {
            Notation notation = notations.get(random.nextInt(notations.size()));
            int sign = random.nextInt(signs.size());
            int count = 10 + random.nextInt(9990);
            String output =
                    frames.get(random.nextInt(frames.size())).formatted(signs.get(sign) + notation.write.apply(count));
            BigDecimal unit = new BigDecimal(notation.unit);
            BigDecimal value = unit.multiply(BigDecimal.valueOf(sign < 4 ? count : -count));
            assertThat(grade(Graders.number(), value, output).passed())
                    .as(output)
                    .isTrue();
            for (BigDecimal changed : List.of(
                    value.add(unit),
                    value.negate(),
                    value.movePointLeft(1 + random.nextInt(9)),
                    value.movePointRight(1 + random.nextInt(9)))) {
                assertThat(grade(Graders.number(), changed, output).passed())
                        .as("%s for %s", output, changed)
                        .isFalse();
                assertThat(grade(Graders.number(), output, changed).passed())
                        .as("%s for %s", changed, output)
                        .isFalse();
            }
        }
    }
}
