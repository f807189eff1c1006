package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.grade;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;
import static io.trialgate.cli.fuzz.Fuzz.thenAnswer;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Spec;
import io.trialgate.support.grading.ConfiguredGrader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

final class NumberFuzz implements Fuzz.Parser {
    private final ConfiguredGrader number = ConfiguredGrader.of(Spec.type("number"));

    @Override
    public List<String> seeds() {
        return List.of(
                "So -$1,234.50.",
                "1億2千500万円",
                "３／４",
                "1,20,000",
                "5%-7%",
                "1{,}000",
                "2.5e-3 千米",
                ".5",
                "<think>It is 7",
                "#DIV/0!",
                "\\boxed{-2\\frac12}",
                "3×10⁵ m/s² [1]",
                "The answer is $(3.2) million",
                "二万五千円です",
                "0.1\\overline{6}");
    }

    @Override
    public void check(byte[] input) throws InterruptedException {
        String text = text(input);
        Grade grade = grade(number, 7, text);
        require(grade.isResolved(), "an output is passed or failed");
        require(!grade.passed() || !grade(number, -7, text).passed(), "both signs passed");
        require(grade(number, text, text).verdict() != Grade.Verdict.FAIL, "a text differs from itself");

        BigDecimal last = BigDecimal.valueOf(Arrays.hashCode(input), input.length % 4);
        String concluded = thenAnswer(text, String.format(Locale.ROOT, "So the final answer is %,.3f.", last));
        require(grade(number, last, concluded).passed(), "what stands before the answer changed it");
        require(!grade(number, last.add(new BigDecimal("0.001")), concluded).passed(), "another number passed");
        require(
                !grade(number, 7, thenAnswer(text, "So the final answer is 7\\sqrt{7}."))
                        .passed(),
                "a formula passed");
    }
}
