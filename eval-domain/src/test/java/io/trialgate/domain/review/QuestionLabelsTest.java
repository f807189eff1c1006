package io.trialgate.domain.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.trialgate.domain.Effort;
import io.trialgate.domain.Grade;
import io.trialgate.domain.NamedGrade;
import io.trialgate.domain.Status;
import io.trialgate.domain.Trial;
import io.trialgate.domain.Violation;
import io.trialgate.domain.value.Words;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionLabelsTest {
    private static final ReviewQuestion QUESTION = new ReviewQuestion("s", "a", 1, "human", "row", true);
    private static final NamedGrade PENDING = new NamedGrade("human", true, Grade.pending("waits"));

    @ParameterizedTest
    @CsvSource({
        "'', open",
        "a:pass, pass",
        "a:pass b:pass, pass",
        "a:pass a:fail, fail",
        "a:pass b:fail, disputed",
        "a:pass b:pass c:fail, disputed",
        "a:pass b:fail b:pass, pass",
        "a:better b:tie, pass",
        "a:worse b:tie, disputed",
        "a:pass b:fail J:fail, fail",
        "a:pass b:fail J:fail J:pass, pass",
        "a:pass b:fail J:fail a:pass, fail",
        "a:pass b:fail J:fail b:pass, disputed",
        "a:pass b:fail J:fail c:pass, disputed",
        "a:pass b:fail J:fail K:pass, disputed",
        "a:pass b:fail J:fail c:pass J:fail, fail",
        "a:fail J:pass, disputed"
    })
    void labelsSettleOnlyWhenThoseThatStandAgree(String labels, String expected) {
        QuestionLabels opinions = labelsOf(labels);
        assertThat(opinions.settled()
                        .map(grade -> Words.of(grade.verdict()))
                        .orElse(opinions.isDisputed() ? "disputed" : "open"))
                .isEqualTo(expected);
    }

    @Test
    void negateSwapsTheGradeAndATieScoresAHalf() {
        assertThat(QuestionLabels.NONE
                        .with(new Label(QUESTION, "a", Label.Answer.PASS, true, false, 1))
                        .settled())
                .contains(Grade.fail("reviewed by a"));
        assertThat(labelsOf("a:tie").settled().orElseThrow().score()).isEqualTo(0.5);
    }

    @Test
    void adjudicationsAreNoPartOfAgreement() {
        assertThat(labelsOf("a:fail a:pass b:fail J:fail").independent())
                .map(Label::passes)
                .containsExactly(true, false);
    }

    @Test
    void aReviewClearsNothingButThePendingGrade() {
        assertThat(resolved(List.of(), PENDING)).isEqualTo(Status.PASSED);
        assertThat(resolved(List.of(new Violation("forbidden_tool", "")), PENDING))
                .isEqualTo(Status.FAILED);
        assertThat(resolved(List.of(), PENDING, new NamedGrade("x", true, Grade.fail(""))))
                .isEqualTo(Status.FAILED);
        assertThat(resolved(List.of(), PENDING, new NamedGrade("x", true, Grade.error(""))))
                .isEqualTo(Status.GRADER_ERROR);
        assertThat(resolved(List.of(), PENDING, new NamedGrade("x", true, Grade.pending(""))))
                .isEqualTo(Status.PENDING_REVIEW);
        assertThat(resolved(List.of(), new NamedGrade("human", true, Grade.fail(""))))
                .isEqualTo(Status.FAILED);
    }

    private static Status resolved(List<Violation> violations, NamedGrade... grades) {
        Trial trial = new Trial(1, Status.of(List.of(grades), violations), List.of(grades), violations, Effort.NONE);
        return labelsOf("a:pass").resolve(trial, "human").status();
    }

    @ParameterizedTest
    @CsvSource({
        "a:pass,2,false",
        "a:fail,2,false",
        "a:pass a:pass,2,false",
        "a:pass b:pass,2,true",
        "a:pass b:fail,2,false",
        "a:pass b:fail C:pass,2,true",
        "a:pass b:fail C:pass,3,false",
        "a:pass b:fail C:pass d:pass,3,true",
        "a:pass A:pass,2,false"
    })
    void aQuestionWaitsUntilEnoughPeopleAgree(String labels, int reviewers, boolean settled) {
        assertThat(labelsOf(labels, reviewers).settled().isPresent()).isEqualTo(settled);
    }

    private static QuestionLabels labelsOf(String labels) {
        return labelsOf(labels, 1);
    }

    /** Capitals adjudicate. */
    private static QuestionLabels labelsOf(String labels, int reviewers) {
        return new QuestionLabels(Stream.of(labels.split(" "))
                .filter(each -> !each.isEmpty())
                .map(each -> new Label(
                        QUESTION,
                        each.substring(0, 1),
                        Words.requireConstant(Label.Answer.class, "answer", each.substring(2)),
                        false,
                        Character.isUpperCase(each.charAt(0)),
                        reviewers))
                .toList());
    }
}
