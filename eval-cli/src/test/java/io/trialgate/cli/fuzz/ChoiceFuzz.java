package io.trialgate.cli.fuzz;

import static io.trialgate.cli.fuzz.Fuzz.grade;
import static io.trialgate.cli.fuzz.Fuzz.require;
import static io.trialgate.cli.fuzz.Fuzz.text;
import static io.trialgate.cli.fuzz.Fuzz.thenAnswer;

import io.trialgate.domain.Grade;
import io.trialgate.domain.value.Spec;
import io.trialgate.support.grading.ConfiguredGrader;
import java.text.Normalizer;
import java.util.List;

final class ChoiceFuzz implements Fuzz.Parser {
    private final List<ConfiguredGrader> graders = List.of(
            ConfiguredGrader.of(Spec.type("choice")),
            ConfiguredGrader.of(Spec.type("choice").with("choices", List.of("A", "B", "C++"))));

    @Override
    public List<String> seeds() {
        return List.of(
                "The answer is **(B)**.",
                "answer: A or B",
                "B) Paris",
                "<think>Answer: B",
                "Answer: \\boxed{C++}",
                "<b>Ｂ</b>",
                "answer: a cat",
                "Option A, and B.",
                "正解はBです。不正解はAです。",
                "<answer>B) Oslo and A) Bern</answer>",
                "B가 정답입니다.");
    }

    @Override
    public void check(byte[] input) throws InterruptedException {
        String text = text(input);
        for (ConfiguredGrader choice : graders) {
            Grade grade = grade(choice, "B", text);
            require(grade.isResolved(), "an output is passed or failed");
            if (grade.passed()) {
                require(Normalizer.normalize(text, Normalizer.Form.NFKC).matches("(?is).*b.*"), "a pass with no B");
                require(!grade(choice, "A", text).passed(), "two choices passed");
            }
            require(grade(choice, "B", thenAnswer(text, "Answer: B")).passed(), "the last answer did not count");
            require(!grade(choice, "B", thenAnswer(text, "Answer: B or A")).passed(), "a hedge passed");
            require(!grade(choice, text, "").passed(), "an empty output passed");
        }
    }
}
