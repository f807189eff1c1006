package io.trialgate.grader.deterministic;

import static io.trialgate.grader.deterministic.Grading.check;
import static io.trialgate.grader.deterministic.Grading.grade;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChoiceGraderTest {
    /** Checks which of the keys A to D each text passes for. Texts are parted by lines and bars. */
    private static void chooses(String letter, String texts) {
        assertThat(texts.lines()
                        .flatMap(line -> Stream.of(line.split(" \\| ")))
                        .filter(text -> !Stream.of("A", "B", "C", "D")
                                .allMatch(key -> grade(Graders.choice(), key, text.replace('¶', '\n'))
                                                .passed()
                                        == key.equals(letter))))
                .isEmpty();
    }

    @Test
    void conclusions() {
        chooses("B", """
                **Answer:** (b) | **Final answer**:¶¶$\\boxed{\\text{B}}$ | The answer is: option B, a mammal. | answer：Ｂ
                The answer is B and I am sure. | {"answer": "B"} | **Final Answer**¶B | So \\(\\boxed{\\textbf{(B) }12}\\)
                <answer>B</answer> | <answer>¶B) Oslo¶</answer> | [ANSWER]B[/ANSWER] | The correct option is (B). | Answer - B
                The best choice is B | The answer to this question is B. | The answer would be B | Option B is correct.
                A fails. Therefore, B is the correct answer. | I would choose B because it floats. | <think>Answer: A</think>B
                b. | (B) | B) Lisbon | B¶¶It floats. | B. Lisbon¶¶It is on the coast. | It floats.¶¶**B** | Bです。
                正解はBです。 | 答え：（Ｂ） | 答えは「B」です | したがって、Bが正解です。 | 正しい選択肢はBです | 【解答】B
                答案是B。 | 答案：B | 选B | 故选B。 | 正确答案为B选项 | 【答案】B | 所以答案应该是选项B | 正确的选项是 B | 因此，B选项正确。
                정답은 B입니다. | 정답: (B) | 답은 B번 | 따라서 B가 정답입니다.
                """);
        chooses("A", "The answer is A because it floats. | Answer: A) a mammal | 答案是A，因为它会浮起来。");
    }

    @Test
    void anAnswerThatIsTakenBackIsNone() {
        assertThat(grade(Graders.choice(), "B", "The answer is B. Wait, that is wrong.")
                        .passed())
                .isFalse();
        chooses("B", "The answer is B. Option A says that it sinks, but that is wrong.");
    }

    @Test
    void theTextOfAnOptionIsNoSecondChoice() {
        chooses("B", """
                Answer: B) Vitamin D | Answer: B) Vitamins A and D | Answer: (B) Both (A) and (C) | Answer: B. A mammal
                Answer: B, not C | Answer: B because C is too heavy | Answer: B, and C is wrong | Answer: B (B)
                Answer: B¶A) is wrong, as it sinks. | Answer: B¶¶A) Oslo: too cold¶C) Bern: inland
                """);
    }

    @Test
    void aRemarkIsNoConclusion() {
        chooses("B", """
                Answer: B¶¶A frequent wrong answer is D. | Answer: B. Many students think the answer is D.
                Answer: B. If it sank, the answer would be D. | Answer: B. A common mistake is to answer: D
                Answer: B. The answer is not D. | Answer: B. This answer is based on density. | \\boxed{B} Another answer: D
                正解はBです。不正解はDです。 | 正解はBです。よくある誤答はDです。 | 答案是B。常见的错误答案是D。 | 정답은 B입니다. 오답은 D입니다.
                Answer: D. No, the answer is B | The answer is D.¶¶Final answer: B | Answer: B. Note that A is a distractor.
                """);
    }

    @Test
    void severalConflictingOrDeniedChoicesAreNone() {
        chooses("none", """
                Answer: Both | Answer: BD | Answer: B or C | Answer: B, C | Answer: (B) and (C). | Answer: B; D | Answer: B D
                Answer: B/D | Answer: B or none of them | Answer: B (or D) | Answer: B, maybe D | Answer: B) Oslo and D) Bern | Answer: B. Oslo, D. Bern
                Answer: B) Oslo or D | Answer:¶B) Oslo¶D) Bern | Answer: B¶D | Answer: B and D are correct | A. red¶B. blue
                \\boxed{B} or \\boxed{D} | \\boxed{B}, \\boxed{D} | \\boxed{B, D} | \\boxed{B} or D | \\boxed{A \\cup B} | \\boxed{c^2}
                The answer is B or the answer is D | Answer: B. D is also correct. | Answer: B. Wait, it is D.
                Answer: B. In a vacuum the answer is D. | A is correct. B is correct. | Neither A nor B is correct.
                The answer is not B | Answer: B is incorrect | Answer: B. No, the answer is not B. | The wrong answer is B | Answer: B?
                The answer is a mystery | A cat could not say. | I don't think the answer is B | Answer: B. The answer is unclear.
                正解はBとDです | 正解はBまたはD | 正解はBではありません | 答案是B和D | 答案：B、D | 答案不是B | 不选B | 정답은 B와 D | 정답은 B가 아닙니다
                """);
    }

    @Test
    void aChoiceWithoutTheWordAnswer() {
        chooses("B", """
                I think it's B. | So, B. | Ans: B | The most likely cause is B. Rust | This matches option (B). | Bを選びます。
                따라서 B를 선택합니다. | 正解はB（鉄）です。 | Answer: B (the metal) | B) Iron¶¶Explanation:¶A) Wood floats
                """);
    }

    @Test
    void aLetterThatStartsAPhraseOrIsTakenBackIsNone() {
        chooses("none", """
                The answer is B cells. | The answer is B. subtilis | B. cereus | Answer: B can be ruled out. | Answer: B to D | Answer: B > D | \\boxed{\\bar{B}} | 答案是B细胞
                The answer is B if it sinks, otherwise D. | Answer: B. However, D is the better choice. | <think>The answer is B
                I doubt the answer is B. | The least likely answer is B | Answer: A 9-year-old could tell. | 正解はBでしょうか？ | 정답은 B일까요?
                """);
    }

    @Test
    void keysAndOptions() {
        check(Graders.choice(), """
                pass       | '(B)'      | b.
                unreadable | 'I'        | Answer: I cannot say
                pass       | 'yes'      | Answer: Yes, no doubt.
                fail       | 'yes'      | No.
                pass       | 'yes'      | Yes, it is.
                pass       | 'happy'    | Sentiment: happy
                unreadable | 'no'       | Answer: No one can tell.
                unreadable | 2          | Answer: 2 million
                unreadable | 2          | \\boxed{\\sqrt{2}}
                unreadable | 'yes'      | Answer: yes and no
                unreadable | 1          | Answer: 1.5
                pass       | 3          | 정답은 ③번입니다.
                pass       | 'イ'       | 正解はイです。
                pass       | 'はい'     | 答え：はいです
                pass       | 'not sure' | Answer: Not sure.
                fail       | 'New'      | Answer: New York | 'choices': ['New', 'New York']
                unreadable | 'A'        | Answer: E | 'choices': ['A', 'B']
                error      | 'E'        | Answer: E | 'choices': ['A', 'B']
                """);
    }

    @Test
    void pick() {
        check(Graders.choice().with("pick", "first"), """
                pass       | 'C' | The answer is (C).¶¶Question: Which is a gas?¶The answer is (A).
                pass       | 'A' | The answer is (C).¶¶Question: Which is a gas?¶The answer is (A). | 'pick': 'last'
                pass       | 'C' | C¶¶Question: Which is a gas?¶Answer: A
                pass       | 'C' | Answer: \\boxed{C}¶Answer: \\boxed{A}
                unreadable | 'A' | Answer: unsure¶¶Answer: A
                unreadable | 'C' | \\boxed{C} or \\boxed{A}
                """);
        assertThat(Grading.refusal(Graders.choice().with("pick", "best"))).contains("first", "last");
    }

    @Test
    void longTextsAreRead() {
        for (String part : List.of("B ", "\\boxed{", "answer: ", "answer is not ", "正解は", "(", "\n", "A, ")) {
            assertThat(grade(Graders.choice(), "C", part.repeat(20_000)).reason())
                    .as(part)
                    .startsWith("expected");
            assertThat(grade(Graders.choice(), "C", part.repeat(20_000) + ".\nAnswer: C")
                            .passed())
                    .as(part)
                    .isTrue();
        }
    }
}
