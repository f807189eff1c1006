package io.trialgate.grader.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trialgate.domain.Grade;
import io.trialgate.domain.Grade.Verdict;
import io.trialgate.domain.value.Spec;
import io.trialgate.domain.value.Value;
import io.trialgate.ports.InvalidInputException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DimensionsTest {
    private static final Spec TONE = Judges.dimension("tone", "It is kind.", 3);
    private static final Spec BOTH = Judges.dimensions(Judges.dimension("facts", "It is right.", 4), TONE);

    private static String scores(Object facts, Object tone) {
        return "{'facts': {'reason': 'f', 'score': " + facts + "}, 'tone': {'reason': 't', 'score': " + tone + "}}";
    }

    @Test
    void eachDimensionHasItsOwnMinimumAndGrade() throws Exception {
        assertThat(new FakeJudge().load(BOTH).dimensions()).containsExactly("facts", "tone");
        assertThat(new FakeJudge(scores(4, "3.0")).grade(BOTH, "a"))
                .extracting(Grade::verdict, Grade::score)
                .containsExactly(Verdict.PASS, 0.625);

        Grade grade = new FakeJudge(scores(3, 5)).grade(BOTH, "a");
        assertThat(grade)
                .extracting(Grade::verdict, Grade::score, Grade::reason)
                .containsExactly(Verdict.FAIL, 0.75, "facts is 3 of 5, below 4: f");
        assertThat(grade.dimensions())
                .isEqualTo(Map.of(
                        "facts",
                        Grade.fail(0.5, "3 of 5, below 4: f"),
                        "tone",
                        Grade.pass().withReason("5 of 5: t")));
    }

    @Test
    void theScaleCanBeSet() throws Exception {
        assertThat(new FakeJudge(scores(10, 0)).grade(BOTH.with("scale", List.of(0, 10)), "a"))
                .extracting(Grade::verdict, Grade::score)
                .containsExactly(Verdict.FAIL, 0.5);
    }

    static Stream<String> unclear() {
        return Stream.of(
                scores(6, 5),
                scores(0, 5),
                scores(4.5, 5),
                scores("'5'", 5),
                scores("null", 5),
                "{'facts': {'reason': 'f', 'score': 5}}",
                "{'facts': 5, 'tone': 5}",
                scores(5, 5).replace("}}", "}, 'wit': {'reason': 'w', 'score': 5}}"));
    }

    @ParameterizedTest
    @MethodSource("unclear")
    void anUnclearScoreIsAnError(String reply) throws Exception {
        Grade grade = new FakeJudge(reply).grade(BOTH, "a");
        assertThat(grade.verdict()).isEqualTo(Verdict.ERROR);
        assertThat(grade.reason()).startsWith("the judge gave no clear verdict");
    }

    @Test
    void mistakesAreRefusedAtLoad() {
        Map.of(
                        Judges.dimensions(), "expected a list of 1 to 20",
                        Judges.dimensions(TONE, TONE), "two dimensions are named 'tone'",
                        Judges.dimensions(TONE.with("min", Value.NULL)), "'min' is missing",
                        Judges.dimensions(TONE.with("min", 0.8)), "a whole number from 1 to 5",
                        Judges.dimensions(TONE.with("name", "a.b")), "letters, digits",
                        Judges.dimensions(TONE.with("weight", 2)), "unknown key 'weight'",
                        BOTH.with("scale", List.of(5, 1)), "such as [1, 5]",
                        BOTH.with("scale", 5), "such as [1, 5]",
                        BOTH.with("negate", true), "cannot be negated")
                .forEach((spec, why) -> assertThatThrownBy(() -> new FakeJudge().load(spec))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(why));
    }
}
